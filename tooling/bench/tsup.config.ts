import { application } from "@shaderlift/config/tsup";

export default application(["src/emitted.ts", "src/growth.ts", "src/growth-process.ts", "src/vulkan-process.ts"]);
