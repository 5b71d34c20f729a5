import { ByteReader, elfSignature, type Signature } from "@shaderlift/ir/frontend";
import { AMDGPU } from "./containers/elf.ts";
import { FOOTER_BYTES, LOCATOR, locatedFooter } from "./containers/footer.ts";
import { Sb, sbBytes } from "./containers/sb.ts";

/** The GCN containers that can be found inside other data. */
export const GCN_SIGNATURES: readonly Signature[] = [
  {
    magic: "Shdr",
    magicAt: Sb.Block,
    extension: "sb",
    measure: (bytes, start) => ({ length: sbBytes(new ByteReader(bytes.subarray(start), ".sb file")) }),
  },
  {
    magic: LOCATOR,
    extension: "bin",
    measure(bytes, start) {
      const footer = locatedFooter(bytes.subarray(start));
      return footer < 0 ? undefined : { length: footer + FOOTER_BYTES };
    },
  },
  elfSignature(AMDGPU, "elf"),
];
