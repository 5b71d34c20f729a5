import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { assembleMaxwell } from "@shaderlift/maxwell";
import { seeded } from "@shaderlift/testing";

const BLOCKS = 400;
const FOLDERS = 40;

/** Writes distinct compute shaders of 50 to 770 instructions, each a random chain of assembled blocks. */
export function generateGame(folder: string, count: number): void {
  const random = seeded(1);
  const r = (): string => `R${4 + random(12)}`;
  const c = (): string => `c[0x3][0x${(4 * random(256)).toString(16)}]`;
  const arithmetic = [
    () => `FFMA ${r()}, ${r()}, ${c()}, ${r()}`,
    () => `FFMA ${r()}, ${r()}, ${r()}, ${r()}`,
    () => `FMUL ${r()}, ${r()}, ${r()}`,
    () => `FADD ${r()}, ${r()}, ${c()}`,
    () => `IADD ${r()}, ${r()}, ${r()}`,
    () => `LOP.XOR ${r()}, ${r()}, ${r()}`,
  ];
  const some = (length: number): string[] => Array.from({ length }, () => arithmetic[random(arithmetic.length)]());
  // Each is whole groups of three instructions and branches only inside itself, so blocks can follow in any order.
  const assemble = (lines: string[]): Uint8Array => assembleMaxwell(lines.join("\n"));
  const blocks = Array.from({ length: BLOCKS }, () =>
    assemble([
      ...some(13),
      `FSETP.LT.AND P0, PT, ${r()}, ${r()}, PT`,
      "@P0 BRA over",
      ...some(8),
      `over: STG.E [R2+0x${(4 * random(64)).toString(16)}], ${r()}`,
    ]),
  );
  const start = assemble([
    "S2R R0, SR_TID.X",
    "ISCADD R2.CC, R0, c[0x0][0x140], 0x8",
    "IADD.X R3, RZ, c[0x0][0x144]",
    ...[0, 1, 2].map((at) => `LDG.E.128 R${4 + 4 * at}, [R2+0x${at}0]`),
  ]);
  for (let index = 0; index < count; index++) {
    const body = Array.from({ length: 2 + random(31) }, () => blocks[random(BLOCKS)]);
    const end = assemble([`MOV32I R4, 0x${index.toString(16)}`, "STG.E [R2], R4", "EXIT"]);
    const inside = join(folder, `level${index % FOLDERS}`);
    mkdirSync(inside, { recursive: true });
    writeFileSync(join(inside, `${index}.dksh`), dksh(Buffer.concat([start, ...body, end])));
  }
}

function dksh(code: Uint8Array): Uint8Array {
  const control = Buffer.alloc(256);
  control.write("DKSH");
  const header = [24, control.length, code.length, 24, 1];
  const program = [5, 0, 16, 0, 0, 0, 32, 1, 1];
  control.set(new Uint8Array(Uint32Array.of(...header, ...program).buffer), 4);
  return Buffer.concat([control, code]);
}
