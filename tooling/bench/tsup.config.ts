import { application } from "@shaderlift/config/tsup";

export default application(["src/emitted.ts", "src/vulkan-process.ts"]);
