import { library } from "@shaderlift/config/tsup";

export default library([
  "src/index.ts",
  "src/frontend.ts",
  "src/backend.ts",
  "src/numbers.ts",
  "src/opcodes.ts",
  "src/parse.ts",
  "src/glossary.ts",
]);
