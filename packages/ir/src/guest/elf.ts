// Sections and symbols of a little-endian ELF64 file, which is what GPU toolchains write.
import { ByteReader, hasSignature } from "./byte-reader.ts";
import type { Signature } from "./embedded.ts";

/** A section header, with the section's bytes. */
export interface ElfSection {
  readonly name: string;
  /** `sh_type` */
  readonly type: number;
  readonly address: number;
  /** In memory. `bytes` is empty in a section that takes no room in the file. */
  readonly size: number;
  readonly bytes: Uint8Array;
  /** `sh_link` and `sh_info` */
  readonly link: number;
  readonly info: number;
}

/** An entry of a symbol table. */
export interface ElfSymbol {
  readonly name: string;
  /** The low half of `st_info`: 1 for an object, 2 for a function. */
  readonly type: number;
  /** `st_other` */
  readonly other: number;
  /** An index into the file's sections. */
  readonly section: number;
  readonly value: number;
  readonly size: number;
}

const SECTION_BYTES = 64;
const SYMBOL_BYTES = 24;
const MAX_NAME_BYTES = 4096;

enum SectionType {
  Symbols = 2,
  NoBits = 8,
  DynamicSymbols = 11,
}

/** The `e_machine` of a little-endian ELF64 file, or `undefined` for any other bytes. */
export function elfMachine(bytes: Uint8Array): number | undefined {
  return hasSignature(bytes, "\x7fELF\x02\x01") && bytes.length >= 20 ? bytes[18] | (bytes[19] << 8) : undefined;
}

/** Reads the sections and symbols of an ELF file. */
export class ElfFile {
  /** `e_flags` */
  readonly flags: number;
  readonly sections: ElfSection[] = [];
  readonly file: ByteReader;

  constructor(bytes: Uint8Array, what = "ELF file") {
    const file = new ByteReader(bytes, what);
    this.file = file;
    if (elfMachine(bytes) === undefined) throw file.malformed("is not little-endian ELF64");
    this.flags = file.u32(48);
    const table = file.u64(40);
    const count = file.u16(60);
    if (count === 0) return;
    const names = this.contents(table + file.u16(62) * SECTION_BYTES);
    for (let at = table; at < table + count * SECTION_BYTES; at += SECTION_BYTES) {
      this.sections.push({
        name: this.name(names, file.u32(at)),
        type: file.u32(at + 4),
        address: file.u64(at + 16),
        size: file.u64(at + 32),
        bytes: this.contents(at),
        link: file.u32(at + 40),
        info: file.u32(at + 44),
      });
    }
  }

  section(name: string): ElfSection | undefined {
    return this.sections.find((section) => section.name === name);
  }

  /** The full symbol table, or else the dynamic one. */
  symbols(): ElfSymbol[] {
    const table =
      this.sections.find(({ type }) => type === SectionType.Symbols) ??
      this.sections.find(({ type }) => type === SectionType.DynamicSymbols);
    if (!table) return [];
    const names = this.sections[table.link]?.bytes;
    if (!names) throw this.file.malformed("has a symbol table without names");
    const entries = new ByteReader(table.bytes, this.file.what);
    const symbols: ElfSymbol[] = [];
    for (let at = 0; at < entries.length; at += SYMBOL_BYTES) {
      symbols.push({
        name: this.name(names, entries.u32(at)),
        type: entries.u8(at + 4) & 15,
        other: entries.u8(at + 5),
        section: entries.u16(at + 6),
        value: entries.u64(at + 8),
        size: entries.u64(at + 16),
      });
    }
    return symbols;
  }

  private contents(header: number): Uint8Array {
    const { file } = this;
    if (file.u32(header + 4) === SectionType.NoBits) return file.slice(0, 0);
    return file.slice(file.u64(header + 24), file.u64(header + 32));
  }

  private name(names: Uint8Array, offset: number): string {
    return new ByteReader(names, this.file.what).text(offset, Math.min(names.length - offset, MAX_NAME_BYTES));
  }
}

/** Finds the ELF files of one machine. Such a file ends with one of its two tables of headers. */
export function elfSignature(machine: number, extension: string): Signature {
  return {
    magic: "\x7fELF",
    extension,
    measure(bytes, start) {
      const file = new ByteReader(bytes.subarray(start), "ELF file");
      if (elfMachine(file.bytes) !== machine) return undefined;
      const segmentsEnd = file.u64(32) + file.u16(54) * file.u16(56);
      return { length: Math.max(segmentsEnd, file.u64(40) + SECTION_BYTES * file.u16(60)) };
    },
  };
}
