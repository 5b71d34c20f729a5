// Each change here made a program fail on NVIDIA's driver, to load or to give the right result. The model must notice.
import { emitGlasm } from "@shaderlift/glasm";
import { dispatch } from "@shaderlift/interpreter";
import { parseIr } from "@shaderlift/ir/parse";
import { expect, test } from "vitest";
import { readGlasm } from "../src/index.ts";

const emitted = emitGlasm(
  parseIr(`
    shader {"stage":"compute"}
    buffer0 {"binding":"storage","source":{"kind":"state","block":"data"}}
    %x = load.i32.buffer buffer0, 0
    %half = fconvert.f16.f32 %x
    %back = fconvert.f32.f16 %half
    %scaled = fmul.f32.flush %back, 2.0
    store.buffer buffer0, 4, %scaled
    %zero = icompare.i32.eq %x, 0
    %other = not.bool %zero
    if %other
      %wide = pack %x, 0
      %high = shl.i64 %wide, 33
      %sum = iadd.i64 %high, %wide
      %top = high %sum
      store.buffer buffer0, 8, %top
    endif
  `),
);

function run(text: string): number[] | "rejected" {
  const words = Uint32Array.of(0x3f80_1234, 0, 0);
  try {
    dispatch(readGlasm({ ...emitted, text }), { buffers: [new Uint8Array(words.buffer)] }, [1, 1, 1]);
  } catch (error) {
    if ((error as Error).name === "Rejected") return "rejected";
    throw error;
  }
  return [...words];
}

const RIGHT = [0x3f80_1234, 0x4000_2000, 0x7f00_2468];

test("the program as emitted is right", () => {
  expect(run(emitted.text)).toEqual(RIGHT);
});

test.each<[string, RegExp, string]>([
  ["a missing option", /OPTION NV_shader_storage_buffer;/, ""],
  ["a load into another component", /LDB\.U32 (R\d+)\.x,(.*?);/, "LDB.U32 T.y,$2;MOV.U $1.x,T.y;"],
  ["bits as a float literal", /,2;/, ",0x40000000;"],
  ["a half that is packed and unpacked", /PK2H T\.x,T;\s*MIN\.U (R\d+\.x).*?;/, "PK2H $1,T;"],
  ["a branch on a NOT", /SEQ\.U (R\d+\.x),(R\d+\.x),0;\s*MOV\.U\.CC/, "NOT.U $1,$2;MOV.U.CC"],
  ["a long shift past 31", /UP64\.U T\.xy,(D\d+\.x);.*?PK64\.U (D\d+\.x),T;/s, "SHL.U64 $2,$1,33;"],
])("it notices %s", (_, pattern, replacement) => {
  expect(emitted.text).toMatch(pattern);
  expect(run(emitted.text.replace(pattern, replacement))).not.toEqual(RIGHT);
});
