import { ShaderError } from "@shaderlift/ir";
import { Op } from "@shaderlift/ir/opcodes";
import { bytesOf, count, range } from "@shaderlift/testing";
import { describe, expect, test } from "vitest";
import { liftMaxwell } from "../src/index.ts";
import { kernel, lifted, perThread, results, runCompute, shaderOf } from "./run.ts";

const THREAD = "S2R R12, SR_TID.X;";

describe("the control stack", () => {
  test("BRK drops the SSY entries above its own", () => {
    const source = `${THREAD} SSY outer; PBK broken; SSY first; SSY second;
      ISETP.EQ.AND P0, PT, R12, RZ, PT; @P0 BRK; SYNC;
      second: IADD R0, R0, 0x1; SYNC;
      first: IADD R0, R0, 0x10; BRK;
      broken: IADD R0, R0, 0x100; SYNC;
      outer: IADD R0, R0, 0x1000;`;
    expect(perThread(source, 2)).toEqual([0x1100, 0x1111]);
  });

  test("lanes meet again where SSY says", () => {
    const source = `${THREAD} SSY met; ISETP.LT.AND P0, PT, R12, 0x3, PT; @P0 BRA low;
      VOTE.ANY R1, PT, PT; SYNC; low: VOTE.ANY R1, PT, PT; SYNC;
      met: VOTE.ANY R2, PT, PT; ISCADD R0, R2, R1, 0x8;`;
    expect(perThread(source, 5)).toEqual([0x1f07, 0x1f07, 0x1f07, 0x1f18, 0x1f18]);
  });

  test("CONT pops what the loop pushes again", () => {
    const source = `${THREAD} PBK finish; top: PCNT top;
      ISETP.GE.AND P0, PT, R13, R12, PT; @P0 BRK;
      IADD R13, R13, 0x1; LOP.AND.NZ P0, RZ, R13, 0x1; @P0 CONT; IADD R0, R0, R13; CONT;`;
    expect(perThread(source, 7)).toEqual([0, 0, 2, 2, 6, 6, 12]);
  });

  test("calls nest, and return from inside regions", () => {
    const source = `CAL twice; CAL once; BRA finish;
      twice: CAL once; CAL once; RET;
      once: SSY never; IADD R0, R0, R4; RET; never: EXIT;`;
    expect(results(source, [5])[0]).toBe(15);
  });

  test("PRET, PEXIT and PLONGJMP each catch their own kind", () => {
    const source = `PEXIT finish; PLONGJMP jumped; PRET returned; SSY finish; MOV R0, 0x1; RET;
      returned: MOV R1, 0x2; PBK finish; LONGJMP; jumped: MOV R2, 0x3; EXIT;`;
    expect(results(source)).toEqual([1, 2, 3, 0]);
  });

  test("entries that a branch leaves behind do not multiply the code", () => {
    const regions = Array.from(
      { length: 24 },
      (_, n) =>
        `SSY met${n}; LOP.AND.NZ P0, RZ, R4, ${1 << (n % 16)}; @P0 BRA out${n}; IADD R0, R0, 0x1; SYNC; met${n}: NOP; out${n}:`,
    );
    const source = `PBK finish; ${regions.join("\n")} BRK;`;
    expect(runCompute(kernel(source)).program.end).toBeLessThan(300);
    expect(results(source, [0b1011])[0]).toBe(18);
  });
});

describe("branches", () => {
  test("an unpredicated BRA that tests the condition code can fall through", () => {
    const source = "IADD RZ.CC, R4, -R5; MOV R0, 0x1; BRA CC.NE, finish; MOV R0, 0x2;";
    expect([results(source, [3, 4])[0], results(source, [4, 4])[0]]).toEqual([1, 2]);
  });

  test("a guard that its own instruction changes ends the run", () => {
    const source =
      "ISETP.EQ.AND P0, PT, R4, RZ, PT; @P0 PSETP.AND.AND P0, PT, !PT, PT, PT; @P0 MOV R0, 0x1; @!P0 MOV R1, 0x1;";
    expect(results(source, [0]).slice(0, 2)).toEqual([0, 1]);
  });

  test("short predicated runs become selects", () => {
    const { program } = runCompute(
      kernel("ISETP.EQ.AND P0, PT, R4, RZ, PT; @P0 IADD R0, R5, R6; @!P0 SHL R0, R5, 0x2;"),
    );
    expect(count(program, Op.If)).toBe(0);
  });

  test("a loop may have two entries", () => {
    const source = `${THREAD} LOP.AND.NZ P0, RZ, R12, 0x1; @P0 BRA second;
      first: IADD R0, R0, 0x10; second: IADD R0, R0, 0x1;
      IADD R12, R12, -0x1; ISETP.GT.AND P0, PT, R12, RZ, PT; @P0 BRA first;`;
    expect(perThread(source, 4)).toEqual([0x11, 0x01, 0x22, 0x23]);
  });

  const SWITCH = `S2R R12, SR_TID.X; IMNMX.U32 R13, R12, 0x2, PT; SHL R13, R13, 0x2;
    LDC R13, c[0x1][R13+0x4]; BRX R13 -0x38;
    MOV R0, 0x10; IADD R0, R0, 0x1; IADD R0, R0, 0x2;
    ISCADD R20.CC, R12, c[0x0][0x140], 0x2; IADD.X R21, RZ, c[0x0][0x144]; STG.E [R20], R0; EXIT;`;
  // The words around the table are valid targets too, and must not be taken for part of it.
  const TABLE = bytesOf([0x08, 0x50, 0x38, 0x48, 0x08]);

  test("BRX reads its table from the compiler's constants, and needs no buffer", () => {
    const { program, buffers } = runCompute(SWITCH, [], { threads: 4, shader: { literals: { 1: TABLE } } });
    expect(buffers[0].slice(0, 4)).toEqual([0x02, 0x13, 0x03, 0x03]);
    expect([count(program, Op.Loop), program.uses.buffers.filter(({ source }) => source.kind === "data")]).toEqual([
      0,
      [],
    ]);
  });

  test("a table in guest state is a dependency, and is asked for if it is missing", () => {
    const { program, buffers } = runCompute(SWITCH, [], { threads: 4, state: { constantBuffers: { 1: TABLE } } });
    expect(buffers[0].slice(0, 4)).toEqual([0x02, 0x13, 0x03, 0x03]);
    expect(program.dependencies).toContainEqual({ query: ["state", "c1", 8], answer: 0x38, assumed: false });
    expect(() => liftMaxwell(shaderOf(SWITCH))).toThrow(expect.objectContaining({ code: "missing-state" }));
  });
});

describe("refusals name the instruction", () => {
  test.each([
    ["NOP; SYNC;", /at 0x10 `SYNC.*no entry/],
    ["BRA 0x4000;", /at 0x8 `BRA.*outside the code/],
    ["NOP; .dword 0x5080000000f70000; EXIT;", /at 0x10 .*not one that Maxwell has/],
    ["NOP; NOP; NOP;", /ends before the program does/],
    ["NOP; BPT.PAUSE; EXIT;", /at 0x10 `BPT.*debugger/],
    ["CS2R R0, SR_CLOCKLO; EXIT;", /SR_CLOCKLO.*clock/],
    ["SHL.X R0, R1, R2; EXIT;", /SHL.X.*not known/],
    ["SHR.XHI R0, R1, R2; EXIT;", /SHR.XHI.*not known/],
    ["SHF.R.X R0, R1, R2, R3; EXIT;", /SHF.R.X.*not known/],
    ["TXA R0, R2, 0x8, 0x1; EXIT;", /TXA.*not known/],
    ["again: @P0 RET; CAL again; RET;", /nest more than/],
  ])("%s", (source, message) => {
    expect(() => liftMaxwell(shaderOf(source))).toThrow(ShaderError);
    expect(() => liftMaxwell(shaderOf(source))).toThrow(message);
  });

  test("but not one that is never reached", () => {
    expect(results("MOV R0, 0x7; BRA finish; TXA R0, R2, 0x8, 0x1;")[0]).toBe(7);
  });
});

describe("warps", () => {
  test("SHFL keeps to its segment, and says when it would leave", () => {
    const source = `${THREAD} SHFL.DOWN P0, R0, R12, 0x3, 0x181f; @!P0 IADD R0, R0, 0x100;`;
    expect(perThread(source, 16)).toEqual(
      [0, 8].flatMap((base) => [3, 4, 5, 6, 7, 0x105, 0x106, 0x107].map((lane) => base + lane)),
    );
  });

  test("FSWZADD gives lane 0 of a quad its first pair of signs", () => {
    const source = "FSWZADD R0, R4, R5, PPNPPNZP; F2I.S32.F32 R0, R0;";
    expect(perThread(source, 4, [0x4000_0000, 0x40a0_0000])).toEqual([7, 3, 2 ** 32 - 3, 5]);
  });

  test("a barrier counts across warps", () => {
    const source = `${THREAD} LOP.AND.NZ P0, RZ, R12, 0x3; BAR.RED.POPC 0x0, P0; B2R.RESULT R0;`;
    expect(perThread(source, 40)).toEqual(Array(40).fill(30));
  });

  test("a barrier for one warp's threads waits for no other warp", () => {
    const source = `${THREAD} ISETP.GE.AND P0, PT, R12, 0x20, PT; @P0 BRA finish;
      SHL R1, R12, 0x2; STS [R1], R12; BAR.SYNC 0x1, 0x20; LOP.XOR R1, R1, 0x4; LDS R0, [R1];`;
    expect(perThread(source, 64)).toEqual(Array.from({ length: 64 }, (_, thread) => (thread < 32 ? thread ^ 1 : 0)));
  });

  test.each([
    ["while the others pass by", "ISETP.GE.AND P0, PT, R12, 0x40, PT; @P0 BRA finish;", 32],
    ["in pairs", "BFE.U32 R2, R12, 0x105;", 64],
  ])("some warps meet %s", (_, choice, distance) => {
    const source = `${THREAD} ${choice}
      SHL R1, R12, 0x2; STS [R1], R12; BAR.SYNC R2, 0x40; LOP.XOR R1, R1, ${4 * distance}; LDS R0, [R1];`;
    const found = perThread(source, 128, [], { state: { sharedBytes: 512 } });
    expect(found.slice(0, 64)).toEqual(range(64).map((thread) => thread ^ distance));
  });

  test("but not from different branches", () => {
    const source = `${THREAD} ISETP.GE.AND P0, PT, R12, 0x20, PT; @P0 BRA other;
      BAR.SYNC 0x1, 0x40; STS [RZ], R12; BRA finish; other: LDS R0, [RZ]; BAR.SYNC 0x1, 0x40;`;
    expect(() => perThread(source, 96)).toThrow(/BAR.SYNC.*different branches/);
  });
});

test("a trap ends the invocation, and a stack that fits meets none", () => {
  const checked = (check: string): number[] =>
    perThread(`${THREAD} MOV R0, 0x7; ${check} @P0 BRA finish; BPT.TRAP 0x1;`, 2);
  expect(checked("ISETP.NE.AND P0, PT, R12, RZ, PT;")).toEqual([0, 7]);
  expect(checked("S2R R2, SR_LMEMHIOFF; ISETP.GE.U32.AND P0, PT, R12, R2, PT;")).toEqual([7, 7]);
});

test("a cubin may list a jump's target twice", () => {
  const source = "S2R R0, SR_TID.X; BRX R0; NOP; STL [RZ], R0; EXIT;";
  const jumpTargets = new Map([[0x10, [0x28, 0x28, 0x30]]]);
  expect(count(lifted(shaderOf(source, "compute", { jumpTargets })), Op.Store)).toBe(1);
});

test.each([
  ["ANY", [0, 1]],
  ["ALL", [0, 1]],
  ["EQ", [1, 1]],
])("VOTE.%s on a constant needs no other lane", (mode, verdicts) => {
  const source = `ISETP.NE.AND P0, PT, R4, RZ, PT; VOTE.${mode} RZ, P1, P0; @P1 MOV R0, 0x1;`;
  expect([0, 5].map((constant) => perThread(source, 3, [constant]))).toEqual(verdicts.map((it) => [it, it, it]));
  expect(count(lifted(shaderOf(kernel(source))), Op.Any)).toBe(0);
});
