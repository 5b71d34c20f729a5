// Times whole commands, each in a new process.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { FORMATS } from "shaderlift";
import { median } from "../median.ts";
import type { Candidate } from "./samples.ts";
import { archiveOf, jobOf, type Timings } from "./suite.ts";

const CLI = fileURLToPath(new URL("../../../apps/cli/dist/main.js", import.meta.url));
const REPEATS = 5;

export interface CommandTimes {
  readonly samples: readonly Timings[];
  readonly idleMicros: number;
  readonly scanMicros: number;
}

export async function timeCommands(node: string, samples: readonly Candidate[]): Promise<CommandTimes> {
  const scratch = mkdtempSync(join(tmpdir(), "shaderlift-bench-"));
  const cli = (...args: string[]): number => medianMicros(node, [CLI, ...args]);
  try {
    const rows: Timings[] = [];
    for (const sample of samples) {
      const { file, stage } = (await jobOf(sample)).shaders.reduce((a, b) => (b.bytes.length > a.bytes.length ? b : a));
      const shader = [join(dirname(sample.path), file), "--isa", sample.isa, "--stage", stage];
      const listing = join(scratch, "listing");
      writeFileSync(listing, execFileSync(node, [CLI, "disasm", ...shader]));
      rows.push({
        ...Object.fromEntries(
          FORMATS.map((to) => [to, cli("compile", sample.path, "--to", to, "-o", join(scratch, to), "--force")]),
        ),
        disasm: cli("disasm", ...shader),
        asm: cli("asm", listing, "--isa", sample.isa, "-o", "-"),
        run: cli("run", sample.path, "--on", "interpreter"),
      });
    }
    const archive = join(scratch, "archive");
    writeFileSync(archive, archiveOf(samples));
    return { samples: rows, idleMicros: medianMicros(node, ["-e", "0"]), scanMicros: cli("scan", archive) };
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

function medianMicros(program: string, args: readonly string[]): number {
  const times = Array.from({ length: REPEATS }, () => {
    const start = performance.now();
    // Variables such as NODE_EXTRA_CA_CERTS slow every start of Node alike, which would flatter our share of the time.
    execFileSync(program, args, { stdio: "ignore", env: { PATH: process.env.PATH } });
    return 1000 * (performance.now() - start);
  });
  return median(times);
}
