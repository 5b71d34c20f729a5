// AMDGPU code objects, as LLVM writes them for no operating system or for HSA.

import { ShaderError, type Stage } from "@shaderlift/ir";
import { ByteReader, ElfFile, type ElfSymbol, elfMachine } from "@shaderlift/ir/frontend";
import type { GcnShader, HardwareStage } from "../shader.ts";
import { PROGRAM_REGISTERS, runningAs, usedAs } from "./stages.ts";

export const AMDGPU = 224;
const FUNCTION = 2;
/** The `EF_AMDGPU_MACH` of gfx700 to gfx705. */
const GFX7 = [0x22, 0x23, 0x24, 0x25, 0x26, 0x3b];

/** By the address of the first resource register, which starts a function's part of `.AMDGPU.config`. The second follows it. */
const STAGES: Readonly<Record<number, HardwareStage | undefined>> = {
  45096: "ps",
  45352: "vs",
  45608: "gs",
  45864: "es",
  46120: "hs",
  46376: "ls",
  47176: "cs",
};

const REGISTERS: Readonly<Record<number, string | undefined>> = {
  47200: "COMPUTE_TMPRING_SIZE",
  165580: "SPI_PS_INPUT_ENA",
  165584: "SPI_PS_INPUT_ADDR",
  165608: "SPI_TMPRING_SIZE",
};

enum Descriptor {
  SharedBytes = 0,
  ScratchBytes = 4,
  Resource1 = 48,
  Resource2 = 52,
  Bytes = 64,
}

interface Configuration {
  readonly hardwareStage: HardwareStage;
  readonly registers: Record<string, number>;
}

export const isCodeObject = (bytes: Uint8Array): boolean => elfMachine(bytes) === AMDGPU;

export function readCodeObject(bytes: Uint8Array, stage?: Stage): GcnShader[] {
  const elf = new ElfFile(bytes, "AMDGPU code object");
  if (!GFX7.includes(elf.flags & 0xff)) {
    throw new ShaderError("unsupported", "the code object is for another GPU than gfx7; build it with -mcpu=bonaire");
  }
  if (elf.section(".rel.text") ?? elf.section(".rela.text")) {
    throw new ShaderError("unsupported", "the code object has relocations in its code; link it first");
  }
  const symbols = elf.symbols();
  const byName = new Map(symbols.map((symbol) => [symbol.name, symbol]));
  const functions = symbols.filter(({ type }) => type === FUNCTION).sort((a, b) => a.value - b.value);
  const configurations = readConfigurations(elf);
  const shaders = functions.flatMap((symbol, index): GcnShader[] => {
    const image = contents(elf, symbol);
    const common = { name: symbol.name, code: image.slice(0, symbol.size || image.length), image: image.bytes };
    const descriptor = byName.get(`${symbol.name}.kd`);
    if (descriptor) return [{ ...common, ...readKernel(contents(elf, descriptor).part(0, Descriptor.Bytes)) }];
    if (configurations.length !== functions.length) return [];
    const { hardwareStage, registers } = configurations[index];
    return [{ format: "elf", ...runningAs(hardwareStage, stage), ...common, registers }];
  });
  if (shaders.length > 0) return shaders;
  const code = elf.section(".text")?.bytes;
  if (!code?.length) throw elf.file.malformed("holds no code");
  if (!stage) throw elf.file.malformed("does not say its stage; give it");
  return [{ format: "elf", ...usedAs(stage), code, image: code, registers: {} }];
}

/** From a symbol to the end of its section. */
function contents(elf: ElfFile, { section, value }: ElfSymbol): ByteReader {
  const home = elf.sections.at(section);
  if (!home) throw elf.file.malformed("has a symbol outside its sections");
  return new ByteReader(home.bytes, elf.file.what).part(value - home.address);
}

function readKernel(descriptor: ByteReader): Omit<GcnShader, "code" | "image"> {
  return {
    format: "hsa",
    ...runningAs("cs"),
    registers: {
      COMPUTE_PGM_RSRC1: descriptor.u32(Descriptor.Resource1),
      COMPUTE_PGM_RSRC2: descriptor.u32(Descriptor.Resource2),
    },
    sharedBytes: descriptor.u32(Descriptor.SharedBytes),
    scratchBytes: descriptor.u32(Descriptor.ScratchBytes),
  };
}

function readConfigurations(elf: ElfFile): Configuration[] {
  const pairs = new ByteReader(elf.section(".AMDGPU.config")?.bytes ?? new Uint8Array(), elf.file.what);
  const configurations: Configuration[] = [];
  for (let at = 0; at < pairs.length; at += 8) {
    const address = pairs.u32(at);
    const first = STAGES[address];
    const second = STAGES[address - 4];
    if (first) configurations.push({ hardwareStage: first, registers: {} });
    const name = first ? PROGRAM_REGISTERS[first][0] : second ? PROGRAM_REGISTERS[second][1] : REGISTERS[address];
    const current = configurations.at(-1);
    if (current && name) current.registers[name] = pairs.u32(at + 4);
  }
  return configurations;
}
