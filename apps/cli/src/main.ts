#!/usr/bin/env node
import { CommanderError } from "commander";
import { program } from "./program.ts";
import { causeOf, ExitStatus, fail, say, UsageError } from "./report.ts";

// A reader such as `head` may leave early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail("standard output", causeOf(error));
  process.exit();
});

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
