import { library } from "@shaderlift/config/tsup";

export default library({
  index: "src/index.ts",
  job: "src/job/index.ts",
  opengl: "src/opengl/index.ts",
  "opengl-process": "src/opengl/opengl-process.ts",
  vulkan: "src/vulkan/index.ts",
  "vulkan-process": "src/vulkan/vulkan-process.ts",
  webgpu: "src/webgpu/index.ts",
  "webgpu-node": "src/node/webgpu.ts",
  "webgpu-process": "src/node/webgpu-process.ts",
});
