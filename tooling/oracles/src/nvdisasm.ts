import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const NVDISASM = process.env.NVDISASM ?? "nvdisasm";
const NOP = 0x50b0000000070f00n;

/** Without the blanks that nvdisasm uses for alignment, and with the one that it forgets. */
function squeeze(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(/ ?([;}])$/, "$1")
    .replace("QRY1[", "QRY1 [")
    .trim();
}

/** The statements of a listing by address, with their braces and semicolons. */
export function statementsOf(listing: string): Map<number, string> {
  const lines = listing.matchAll(/\/\*([\da-f]{4,})\*\/([^/\n]*)/g);
  return new Map(Array.from(lines, ([, address, text]) => [Number.parseInt(address, 16), squeeze(text.trim())]));
}

/** What `nvdisasm -b SM53` makes of bare code. The addresses that it rejects are left out. */
export function nvdisasm(original: Uint8Array): Map<number, string> {
  const code = original.slice();
  const rejected = new Set<number>();
  const folder = mkdtempSync(join(tmpdir(), "nvdisasm-"));
  const file = join(folder, "code.bin");
  try {
    for (;;) {
      writeFileSync(file, code);
      const run = spawnSync(NVDISASM, ["-b", "SM53", file], { encoding: "utf8", maxBuffer: 1 << 30 });
      if (run.error) throw new Error(`cannot run ${NVDISASM}: install cuda-nvdisasm 12, or set NVDISASM to its path`);
      if (run.status === 0) return new Map([...statementsOf(run.stdout)].filter(([address]) => !rejected.has(address)));

      // It prints nothing while any instruction is illegal, but names each of them.
      const before = rejected.size;
      for (const [, address] of run.stderr.matchAll(/address (0x[\da-f]+)/g)) {
        rejected.add(Number(address));
        new DataView(code.buffer).setBigUint64(Number(address), NOP, true);
      }
      if (rejected.size === before) throw new Error(run.stderr);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
