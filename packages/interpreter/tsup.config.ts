import { library } from "@shaderlift/config/tsup";

export default library(["src/index.ts", "src/formats.ts"]);
