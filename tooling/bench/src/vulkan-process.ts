// The Vulkan host looks for this entry beside its own code.
import "@shaderlift/runner/vulkan-process";
