import collatzJob from "../../../../examples/collatz.job.json?raw";
import collatz from "../../../../examples/collatz.sass?raw";
import { type Example, example, floats, integers, ONE_TURN, SCREEN_DRAW, type Screen, sliders } from "./example.ts";
import julia from "./sources/julia.frag.sass?raw";
import scan from "./sources/scan.sass?raw";
import screenSource from "./sources/screen.vert.sass?raw";
import sphere from "./sources/sphere.frag.sass?raw";

export const screen: Screen = { source: screenSource, stage: { file: "screen.bin" } };

const COUNTING = Array.from({ length: 32 }, (_, at) => at + 1);
const CONSTANTS = "shaders.fragment.constantBuffers.3";

export const examples: Example[] = [
  example(
    "julia",
    "Julia set",
    { "screen.bin": screenSource, "julia.bin": julia },
    {
      isa: "maxwell",
      about: "A loop that each pixel leaves in its own time.",
      shaders: { vertex: screen.stage, fragment: { file: "julia.bin", constantBuffers: { 3: floats(0, 1.45, 64) } } },
      draw: SCREEN_DRAW,
      controls: sliders(CONSTANTS, ONE_TURN, ["span", 0.1, 2], ["turns", 8, 256, 1]),
    },
  ),
  example(
    "nan",
    "Find the NaN",
    { "screen.bin": screenSource, "sphere.bin": sphere },
    {
      isa: "maxwell",
      about: "A lit sphere with a bug, to try the debugger on.",
      shaders: {
        vertex: screen.stage,
        fragment: { file: "sphere.bin", constantBuffers: { 3: floats(-0.5, -0.55, 0.7) } },
      },
      draw: SCREEN_DRAW,
      controls: sliders(CONSTANTS, ["light x", -1, 1], ["light y", -1, 1], ["light z", -1, 1]),
    },
  ),
  example(
    "collatz",
    "Collatz steps",
    { "collatz.bin": collatz },
    {
      ...JSON.parse(collatzJob),
      about: "Compute, with a storage buffer and lanes that diverge.",
    },
  ),
  example(
    "scan",
    "Running totals",
    { "scan.bin": scan },
    {
      isa: "maxwell",
      about: "Compute that passes values between lanes.",
      shaders: { compute: { file: "scan.bin", driver: "cuda", constantBuffers: { 0: integers(0x1_0000, 0) } } },
      dispatch: { groups: [1, 1, 1], groupSize: [32, 1, 1] },
      memory: [{ address: "0x10000", data: integers(...COUNTING) }],
      expect: [{ memory: "0x10000", type: "u32", data: integers(...COUNTING.map((n) => (n * (n + 1)) / 2)) }],
    },
  ),
];
