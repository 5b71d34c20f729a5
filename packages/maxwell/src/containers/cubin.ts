// The ELF files that NVIDIA's ptxas writes. Each kernel is a section `.text.NAME`, with others named after it.

import { ShaderError } from "@shaderlift/ir";
import { ByteReader, ElfFile, type ElfSection, elfMachine } from "@shaderlift/ir/frontend";
import type { MaxwellShader } from "../shader.ts";

export const EM_CUDA = 190;
const TEXT = ".text.";
const MAXWELL_VERSIONS = [50, 52, 53];

/** The attributes of `.nv.info` sections that matter here. */
enum Attribute {
  RequiredThreads = 0x10,
  MinStackSize = 0x12,
  IndirectBranchTargets = 0x34,
}

/** The form of an attribute whose value is a length and that many bytes. Others have two bytes of value. */
const SIZED = 4;

export function isCubin(bytes: Uint8Array): boolean {
  return elfMachine(bytes) === EM_CUDA;
}

export function readCubin(bytes: Uint8Array): MaxwellShader[] {
  const elf = new ElfFile(bytes, "cubin");
  const version = elf.flags & 0xff;
  if (!MAXWELL_VERSIONS.includes(version)) {
    throw new ShaderError("unsupported", `the cubin is for sm_${version}, and Maxwell is sm_50 to sm_53`);
  }
  const sections = new Map(elf.sections.map((section) => [section.name, section]));
  const stackSizes = new Map(
    attributes(sections.get(".nv.info"), Attribute.MinStackSize).map((value) => [value.u32(0), value.u32(4)]),
  );
  const kernels = elf.sections.filter(({ name }) => name.startsWith(TEXT));
  return kernels.map((text) => {
    const name = text.name.slice(TEXT.length);
    const info = sections.get(`.nv.info.${name}`);
    const [threads] = attributes(info, Attribute.RequiredThreads);
    return {
      format: "cubin",
      stage: "compute",
      name,
      code: text.bytes,
      driver: "cuda",
      unrelocated: sections.has(`.rel${text.name}`) || sections.has(`.rela${text.name}`),
      literals: { 2: sections.get(`.nv.constant2.${name}`)?.bytes },
      constantBuffers: { 3: sections.get(".nv.constant3")?.bytes },
      jumpTargets: jumpTargets(attributes(info, Attribute.IndirectBranchTargets)),
      groupSize: threads && [threads.u32(0), threads.u32(4), threads.u32(8)],
      sharedBytes: sections.get(`.nv.shared.${name}`)?.size,
      // The low bits of `info` number the kernel's symbol.
      localBytes: stackSizes.get(text.info & 0xff_ffff),
    };
  });
}

/** Each list holds records of a jump's address, a word that is not needed, a count and that many targets. */
function jumpTargets(lists: readonly ByteReader[]): Map<number, number[]> {
  const jumps = new Map<number, number[]>();
  for (const list of lists) {
    for (let at = 0; at < list.length; ) {
      const targets = list.part(at + 12, 4 * list.u32(at + 8));
      jumps.set(
        list.u32(at),
        Array.from({ length: targets.length / 4 }, (_, index) => targets.u32(4 * index)),
      );
      at += 12 + targets.length;
    }
  }
  return jumps;
}

function attributes(section: ElfSection | undefined, wanted: Attribute): ByteReader[] {
  if (!section) return [];
  const info = new ByteReader(section.bytes, "cubin");
  const values: ByteReader[] = [];
  for (let at = 0; at < info.length; ) {
    const length = info.u8(at) === SIZED ? info.u16(at + 2) : 0;
    if (info.u8(at + 1) === wanted) values.push(info.part(at + 4, length));
    at += 4 + length;
  }
  return values;
}
