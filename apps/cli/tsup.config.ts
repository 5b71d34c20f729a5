import { command } from "@shaderlift/config/tsup";

export default command([
  "src/main.ts",
  "src/batch-worker.ts",
  "src/opengl-process.ts",
  "src/vulkan-process.ts",
  "src/webgpu-process.ts",
]);
