#!/usr/bin/env node
import { useBytecode } from "./bytecode.ts";

const saveBytecode = useBytecode();
// Bytecode covers only the functions that ran, so it is taken from a compile that went all the way.
process.on("exit", (status) => {
  if (status === 0 && process.argv[2] === "compile") saveBytecode();
});
void import("./program.ts").then(({ main }) => main());
