import { type Example, example, floats, integers, ONE_TURN, SCREEN_DRAW, type Screen, sliders } from "./example.ts";
import colour from "./sources/colour.frag.xs?raw";
import crystal from "./sources/crystal.frag.xs?raw";
import knot from "./sources/knot.vert.xs?raw";
import screenSource from "./sources/screen.vert.xs?raw";

export const screen: Screen = {
  source: screenSource,
  stage: { file: "screen.bin", floatConstants: floats(0.5, 8, 4, -1) },
};

const WAVES = 7;
const DIRECTIONS = Array.from({ length: WAVES }, (_, at) => (Math.PI * at) / WAVES).flatMap((angle) => [
  Math.cos(angle),
  Math.sin(angle),
  0,
  0,
]);
/** Each channel's phase, then its swing, then its middle. */
const PALETTE = [3.6, 4.4, 5.2, 0, 0.5, 0.42, 0.35, 0, 0.5, 0.48, 0.55, 0];
/** The count of turns, with aL counting up from 0. */
const LOOP = WAVES | (1 << 16);
const KNOT_LINES = 900;

export const examples: Example[] = [
  example(
    "crystal",
    "Quasicrystal",
    { "screen.bin": screenSource, "crystal.bin": crystal },
    {
      isa: "xenos",
      about: "A counted loop that reads constants by its index.",
      shaders: {
        vertex: screen.stage,
        fragment: {
          file: "crystal.bin",
          floatConstants: floats(0, 36, 0.6, 0.5, ...PALETTE, ...DIRECTIONS),
          loopConstants: integers(LOOP),
        },
      },
      draw: SCREEN_DRAW,
      controls: sliders("shaders.fragment.floatConstants", ONE_TURN, ["scale", 4, 80], ["contrast", 0.1, 2]),
    },
  ),
  example(
    "knot",
    "Torus knot",
    { "knot.bin": knot, "colour.bin": colour },
    {
      isa: "xenos",
      about: "A vertex shader that makes its own geometry.",
      shaders: {
        vertex: {
          file: "knot.bin",
          floatConstants: floats(0, 7, 12, (2 * Math.PI) / KNOT_LINES, 0.32, 0.58, 0.4, 0.6),
        },
        fragment: { file: "colour.bin" },
      },
      draw: { ...SCREEN_DRAW, topology: "line-strip", vertexCount: KNOT_LINES + 1 },
      controls: sliders("shaders.vertex.floatConstants", ONE_TURN, ["p", 1, 16, 1], ["q", 1, 16, 1]),
    },
  ),
];
