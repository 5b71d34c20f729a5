import { library } from "@shaderlift/config/tsup";

export default library({
  index: "src/index.ts",
  vulkan: "src/vulkan/index.ts",
  "vulkan-process": "src/vulkan/vulkan-process.ts",
});
