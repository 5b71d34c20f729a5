// The entry of the process that holds the OpenGL driver. Node runs its sources as they are, so they use no enums.
import { serve } from "../node/isolate.ts";

serve(async () => {
  const { Driver } = await import("./native/driver.ts").catch(({ message }: Error) => {
    throw new Error(`OpenGL needs the optional package koffi, which did not load: ${message.split("\n")[0]}`);
  });
  return new Driver(process.argv[2]);
});
