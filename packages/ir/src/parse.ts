// An entry point of its own, so that only those who read IR text load a schema library.
export { parseIr } from "./text/parse.ts";
