import { ByteReader, type Signature } from "@shaderlift/ir/frontend";
import { containerBytes } from "./containers/container.ts";

const measure: Signature["measure"] = (bytes, start) => ({
  length: containerBytes(new ByteReader(bytes, "shader container", true), start),
});

/** The Xenos containers that can be found inside other data. An effect is found as the containers in it. */
export const XENOS_SIGNATURES: readonly Signature[] = [
  { magic: "\x10\x2a\x11\x00", extension: "xpu", measure },
  { magic: "\x10\x2a\x11\x01", extension: "xvu", measure },
  {
    magic: "XNBx",
    extension: "xnb",
    measure: (bytes, start) => ({ length: new ByteReader(bytes, "XNB file").u32(start + 6) }),
  },
];
