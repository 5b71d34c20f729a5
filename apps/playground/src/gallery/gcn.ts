import { f32Bits } from "@shaderlift/ir/numbers";
import { TIME } from "../project/controls.ts";
import { type Example, example, integers, SCREEN_DRAW, type Screen, sliders } from "./example.ts";
import lava from "./sources/lava.frag.s?raw";
import screenSource from "./sources/screen.vert.s?raw";
import sort from "./sources/sort.s?raw";

export const screen: Screen = { source: screenSource, stage: { file: "screen.bin" } };

const SHUFFLED = Array.from({ length: 64 }, (_, at) => (at * at * 7 + at * 263 + 41) % 1009);

/** A buffer of 64 words at 0x10000: its address, its stride, its length, and a format of one unsigned word. */
const DESCRIPTOR = [0x1_0000, 4 << 16, 64, 0x2_4fac];

export const examples: Example[] = [
  example(
    "lava",
    "Lava lamp",
    { "screen.bin": screenSource, "lava.bin": lava },
    {
      isa: "gcn",
      about: "A scalar loop, and a branch made of the EXEC mask.",
      shaders: { vertex: screen.stage, fragment: { file: "lava.bin", userData: [f32Bits(4.4), f32Bits(0.04), 6] } },
      draw: SCREEN_DRAW,
      controls: sliders("shaders.fragment.userData", [TIME, 0, 20], ["size", 0.01, 0.1]),
    },
  ),
  example(
    "sort",
    "Sort in a wave",
    { "sort.bin": sort },
    {
      isa: "gcn",
      about: "Compute across 64 lanes, on hosts that have fewer.",
      shaders: { compute: { file: "sort.bin", userData: DESCRIPTOR } },
      dispatch: { groups: [1, 1, 1], groupSize: [64, 1, 1] },
      memory: [{ address: "0x10000", data: integers(...SHUFFLED) }],
      expect: [{ memory: "0x10000", type: "u32", data: integers(...SHUFFLED.toSorted((a, b) => a - b)) }],
    },
  ),
];
