import { application } from "@shaderlift/config/tsup";

export default application(["src/main.ts", "src/vulkan-process.ts"]);
