import { ShaderError, verify } from "@shaderlift/ir";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { assembleXenos, disassembleXenos, liftXenos } from "../src/index.ts";
import { bigWords, join } from "./support.ts";

// The words are worked out from the fields in Xenia's ucode.h.
const LISTING = `/*    0.0 */       exec
/*    2   */          vfetch_full r1, r0.x, vf0, DataFormat=FMT_32_32_32_32_FLOAT, Stride=12, Signed=true, NumFormat=integer
/*    3   */          serialize
                      tfetch2D r1, r0.xy, tf4, UseRegisterGradients=true
/*    0.1 */       alloc position
/*    1.0 */       exece
/*    4   */          add o1.x1z_, r1, r2
              +       adds o1.___w, r3.xy
/*    1.1 */       cnop
`;
const CODE = bigWords([
  0x000d_2002, 0x0000_1200, 0xc200_0000, 0x0000_1004, 0x0000_2200, 0, 0x05f8_1000, 0x0026_3688, 0x0000_000c,
  0x5048_1001, 0x1f1f_f688, 0x0000_4001, 0x00a7_8001, 0x0000_0061, 0xe001_0203,
]);

it("lists code in the usual syntax, and assembles that", () => {
  expect(disassembleXenos(CODE).text).toBe(LISTING);
  expect(assembleXenos(LISTING)).toEqual(CODE);
});

it("gives each instruction once, with its address and words", () => {
  const { lines } = disassembleXenos(CODE);
  expect(lines.map(({ address }) => address)).toEqual([0, 24, 36, 6, 12, 48, 18]);
  expect(lines[5]).toEqual({
    address: 48,
    words: [0x00a7_8001, 0x0000_0061, 0xe001_0203],
    text: "add o1.x1z_, r1, r2 + adds o1.___w, r3.xy",
  });
  expect(disassembleXenos(CODE, { stage: "fragment" }).text).toContain("add oC1.x1z_");
});

it("reads the same text however it was typed", () => {
  const typed = `\uFEFF${LISTING.toUpperCase().replaceAll("\n", " // note\r\n\r\n").replaceAll(", ", "\t,\t")}`;
  expect(assembleXenos(typed)).toEqual(CODE);
  expect(assembleXenos("top: exece\nmul r0.xz, r1.x, c[2 + a0]\njmp top")).toEqual(
    assembleXenos("label L0\nexece\nmul r0.x_z_, r1.xxxx, c[2+a0].xyzw\njmp L0"),
  );
});

it.each([
  ["exece\n  mov r0, r1", "line 2, column 3: unknown instruction"],
  ["add r0, r1, r2", "line 1, column 1: this must follow an exec"],
  ["exece\nadd r0, r1", "line 2, column 1: add takes 3 operands"],
  ["exece\nadd r0, c256, r1", "line 2, column 9: this value cannot be encoded"],
  ["exece\nadd r0, c[1+a0], c[2+aL]", "line 2, column 18: this cannot be encoded together"],
  ["exece\nmad r0, r1, r2, r3\n+ rcp r0.x, r4.x", "line 3, column 13: this cannot be encoded together"],
  ["exece\ntfetch2D r0, r0.xy, tf0, OffsetX=0.25", "line 2, column 26: this value cannot be encoded"],
  ["alloc postion", "line 1, column 7: alloc takes position, interpolators, colors, export= or none"],
  ["alloc exprot = 1", "line 1, column 7: alloc takes position,"],
  ["alloc", "line 1, column 1: alloc takes position,"],
  ["alloc export = 8", "line 1, column 7: this value cannot be encoded"],
  ["alloc colors, r0", "line 1, column 15: alloc takes 1 operand"],
  ["exece\ntfetch2D r0, r0.xy, tf0, MagFilter=linaer", "column 26: MagFilter takes point, linear, basemap or keep"],
  ["exece\ntfetch2D r0, r0.xy, tf0, OffsetX=half", "column 26: OffsetX takes a number"],
  ["jmp nowhere", "line 1, column 5: there is no such label"],
  [`exece${"\nnop".repeat(7)}`, "line 8, column 1: an exec holds at most 6 slots"],
])("points at the mistake in %j", (text, message) => {
  expect(() => assembleXenos(text)).toThrow(message);
});

const word = fc.noBias(fc.integer());
const slot = fc.tuple(word, word, word);

const OTHER_CONTROLS = [0, 7, 9, 10, 11, 11, 12, 15];

/** Random slots in a loop, behind a random control instruction. */
const programs = fc
  .tuple(fc.array(slot, { minLength: 2, maxLength: 2 }), fc.nat(15), word, fc.boolean())
  .map(([slots, sequence, control, isPixelShader]) => {
    // Most random words would be undefined fetches, or exports.
    const likely = slots.flatMap(([first, ...rest], at) => {
      const isFetch = (sequence >> (2 * at)) & 1;
      return [isFetch ? (first & ~31) | [0, 1, 1, 16, 17, 18, 19, 25][first & 7] : first & ~0x8000, ...rest];
    });
    const flip = `${(control & 0x6003).toString(16)} ${(((control >>> 16) & 0xfff) | (OTHER_CONTROLS[control & 7] << 12)).toString(16)} 0`;
    const body = `exec /* flip ${((sequence << 16) >>> 0).toString(16)} 0 0 */\nnop\nnop`;
    const code = assembleXenos(`cnop /* flip ${flip} */\nloop i0, end\nbody: ${body}\nendloop i0, body\nend: exece`);
    return {
      code: join(code.subarray(0, 36), bigWords(likely)),
      stage: isPixelShader ? "fragment" : "vertex",
    } as const;
  });

function unlessRefused(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof ShaderError)) throw error;
  }
}

it("gives back every bit of random code, and lifts it to valid IR or refuses it", async () => {
  let lifted = 0;
  await fc.assert(
    fc.property(programs, fc.boolean(), (shader, optimize) => {
      expect(assembleXenos(disassembleXenos(shader.code, shader).text)).toEqual(shader.code);
      let program: ReturnType<typeof liftXenos> | undefined;
      unlessRefused(() => {
        program = liftXenos({ ...shader, format: "code" }, {}, { optimize });
      });
      if (!program) return;
      verify(program);
      lifted++;
    }),
    { seed: 360, numRuns: 400 },
  );
  expect(lifted).toBeGreaterThan(100);
});
