// The entry of the process that holds Dawn.
import { openDriver } from "../webgpu/driver.ts";
import { serve } from "./isolate.ts";

/** Not a literal, since the package's types declare the browser's globals a second time. */
const PACKAGE: string = "webgpu";

serve(async () => {
  const { create }: { create: (flags: string[]) => GPU } = await import(PACKAGE).catch(({ message }: Error) => {
    throw new Error(`WebGPU needs the optional package webgpu, which did not load: ${message.split("\n")[0]}`);
  });
  return openDriver(create([]));
});
