// The WebGPU host looks for this entry beside its own code.
import "@shaderlift/runner/webgpu-process";
