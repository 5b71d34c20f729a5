import { PROFILE_NAMES, STAGES } from "@shaderlift/ir";
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { FORMATS, ISAS } from "shaderlift";
import manifest from "../package.json" with { type: "json" };
import { HOST_NAMES } from "./hosts.ts";
import { causeOf, ExitStatus, fail, print, say, UsageError } from "./report.ts";

const MAX_WORKERS = 256;
const INPUT = "a shader file, a *.job.json or - for standard input";
const INPUTS = "shader files, emulators' caches, *.job.json files and folders of them";

const program = new Command("shaderlift")
  .description("Recompiles console GPU machine code into shaders for today's hosts.")
  .version(manifest.version)
  .exitOverride()
  .configureOutput({ writeOut: print })
  .showHelpAfterError("(add --help for usage)")
  .addHelpText(
    "after",
    `${examples("compile water.frag.dksh --to spirv -o water.spv", "run blur.job.json --on interpreter", "help compile")}

Exit status: 0 success, 1 a refused input or a failed expectation, 2 wrong usage.`,
  );

function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  shaderlift ${line}`).join("\n")}`;
}

function choice(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices);
}

function workerCount(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 1 || Number(text) > MAX_WORKERS) {
    throw new InvalidArgumentError(`It must be a number from 1 to ${MAX_WORKERS}.`);
  }
  return Number(text);
}

/** A command that reads shaders. */
function reading(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .addOption(choice("--isa <isa>", "the instruction set of bare code", ISAS))
    .addOption(choice("--stage <stage>", "the stage of bare code", STAGES))
    .option("--entry <name>", "take only the shader of this name from a file that holds several")
    .option("--control <file>", "the control section of an NVN code file, unless it lies beside it as NAME.control");
}

/** A command that reads shaders and compiles them. */
function compiling(name: string, description: string): Command {
  return reading(name, description)
    .argument("<input...>", INPUTS)
    .addOption(choice("--to <format>", "the output format", FORMATS).default("spirv"))
    .option("--profile <name|file>", `what the host can do: ${PROFILE_NAMES.join(", ")} or a JSON file`);
}

compiling("compile", "recompile shaders")
  .requiredOption("-o, --out <path>", "a folder, or for one shader a file or - for standard output")
  .option("--reflection", "write each output's reflection beside it, as OUTPUT.json")
  .option("-j, --workers <count>", "how many threads compile (default: up to one for each core)", workerCount)
  .option("--force", "compile even what an earlier run left unchanged")
  .option("--json", "print each output and refusal as JSON")
  .option("--reproducer <file>", "write one file for a bug report, with an example of each cause of refusal")
  .option("--dump-ir <folder>", "write one shader's IR as lifted and after each pass")
  .addHelpText(
    "after",
    examples(
      "compile water.frag.dksh --to spirv -o water.spv --reflection",
      "compile dumps --to spirv -o out --profile phone.json",
      "compile vulkan.bin -o out --reproducer bug.json",
      "compile code.bin --isa maxwell --stage compute --to ir -o -",
    ),
  )
  .action(async (paths, options) => (await import("./commands/compile.ts")).compile(paths, options));

program
  .command("scan")
  .description("find shaders inside executables and archives")
  .argument("<input...>", "any files, folders of them, or - for standard input")
  .option("-o, --extract <folder>", "save each container that is found, ready for compile")
  .option("--json", "print JSON")
  .addHelpText("after", examples("scan eboot.elf", "scan romfs --extract found"))
  .action(async (paths, options) => (await import("./commands/scan.ts")).scan(paths, options));

program
  .command("replay")
  .description("compile what a reproducer holds, with the settings that it recorded")
  .argument("<reproducer>", "a file from compile --reproducer")
  .option("-o, --out <folder>", "write the outputs")
  .addHelpText("after", examples("replay bug.json"))
  .action(async (path, options) => (await import("./reproducer.ts")).replay(path, options));

reading("disasm", "print a shader as assembly")
  .argument("<input>", INPUT)
  .addHelpText("after", examples("disasm water.frag.dksh", "disasm code.bin --isa maxwell > code.sass"))
  .action(async (path, options) => (await import("./commands/disasm.ts")).disasm(path, options));

program
  .command("asm")
  .description("assemble text into bare code")
  .argument("<input>", "an assembly file, or - for standard input")
  .requiredOption("-o, --out <file>", "the file to write, or - for standard output")
  .addOption(choice("--isa <isa>", "the instruction set, which is otherwise recognised", ISAS))
  .addHelpText("after", examples("asm code.sass -o code.bin"))
  .action(async (path, options) => (await import("./commands/asm.ts")).asm(path, options));

reading("info", "describe the shaders in a file and what they use")
  .argument("<input>", INPUT)
  .option("--json", "print JSON")
  .addHelpText("after", examples("info water.frag.dksh", "info blur.job.json --json"))
  .action(async (path, options) => (await import("./commands/info.ts")).info(path, options));

program
  .command("run")
  .description("run jobs and check what they expect")
  .argument("<job...>", "*.job.json files and folders of them")
  .addOption(choice("--on <host>", "where to run", HOST_NAMES).default("interpreter"))
  .addOption(choice("--to <format>", "the format to give a host that takes several", FORMATS))
  .option("--profile <name|file>", "emulate what this profile lacks, even if the host has it")
  .option("--out <folder>", "write NAME.result.json for each NAME.job.json")
  .option("--json", "print whether each job passed, and why not")
  .addHelpText("after", examples("run blur.job.json --on interpreter", "run jobs --on vulkan --out results"))
  .action(async (paths, options) => (await import("./commands/run.ts")).run(paths, options));

program
  .command("profile")
  .description("print the profile of this machine's device, for compile --profile")
  .addOption(choice("--on <host>", "whose device", HOST_NAMES).default("vulkan"))
  .addHelpText("after", examples("profile > device.json"))
  .action(async (options) => (await import("./commands/profile.ts")).profile(options));

compiling("bench", "time compiling, from bytes in memory to output and reflection")
  .option("--json", "print JSON")
  .addHelpText("after", examples("bench dumps --to spirv", "bench blur.job.json --to spirv --json"))
  .action(async (paths, options) => (await import("./commands/bench.ts")).bench(paths, options));

export async function main(): Promise<void> {
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? ExitStatus.Success : ExitStatus.Usage;
    } else if (error instanceof UsageError) {
      say(`error: ${error.message}`);
      process.exitCode = ExitStatus.Usage;
    } else {
      fail("shaderlift", causeOf(error));
    }
  }
}
