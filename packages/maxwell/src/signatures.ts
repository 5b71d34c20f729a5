import { ByteReader, elfSignature, type Signature } from "@shaderlift/ir/frontend";
import { bnshBytes } from "./containers/bnsh.ts";
import { EM_CUDA } from "./containers/cubin.ts";
import { dkshBytes } from "./containers/dksh.ts";
import { measureNvn } from "./containers/nvn-search.ts";

const from = (bytes: Uint8Array, start: number): ByteReader => new ByteReader(bytes.subarray(start), "container");

/** The Maxwell containers that can be found inside other data. */
export const MAXWELL_SIGNATURES: readonly Signature[] = [
  { magic: "DKSH", extension: "dksh", measure: (bytes, start) => ({ length: dkshBytes(from(bytes, start)) }) },
  { magic: "BNSH\0\0\0\0", extension: "bnsh", measure: (bytes, start) => ({ length: bnshBytes(from(bytes, start)) }) },
  { magic: "\x78\x56\x34\x12".padEnd(0x30, "\0"), extension: "code", measure: measureNvn },
  elfSignature(EM_CUDA, "cubin"),
];
