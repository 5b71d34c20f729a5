import { library } from "@shaderlift/config/tsup";

export default library(["src/index.ts", "src/opcodes.ts", "src/parse.ts", "src/glossary.ts"]);
