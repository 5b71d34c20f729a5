import { library } from "@shaderlift/config/tsup";

export default library(["src/index.ts", "src/signatures.ts", "src/glossary.ts"]);
