import { ShaderError } from "@shaderlift/ir";
import { EXTENSIONS, type Extension } from "../spec/extensions.ts";
import { Format, SpirvLimit } from "../spec/format.ts";
import { Spv } from "../spec/opcodes.ts";
import {
  AddressingModel,
  Capability,
  Decoration,
  type ExecutionMode,
  type ExecutionModel,
  MemoryModel,
  StorageClass,
} from "../spec/operands.ts";
import { encodeString, Section } from "./section.ts";

/** Ids that every module has. */
export enum FixedId {
  Main = 1,
  FirstFree,
}

const MAIN = [0x6e69_616d, 0];
const MAX_NAME_LENGTH = 256;

const encodedNames = new Map<string, number[]>();

/** For the few strings of the specification, which are encoded once. */
function encoded(name: string): number[] {
  let words = encodedNames.get(name);
  if (!words) {
    words = encodeString(name);
    encodedNames.set(name, words);
  }
  return words;
}

/** The lowest layer of the writer: a module's sections, its ids and what it requires of the host. */
export class ModuleWriter {
  readonly code = new Section();
  /** Types, constants and variables. */
  readonly globals = new Section();
  /** The minor version of SPIR-V. */
  version = 0;
  debug = false;
  /** The names of the capabilities and extensions so far. */
  private requires: string[] = [];
  private nextId = 0;
  private glslId = 0;
  private capabilities: Capability[] = [];
  private readonly preamble = new Section();
  private readonly extensions = new Section();
  private readonly entryPoint = new Section();
  private readonly modes = new Section();
  private readonly names = new Section();
  private readonly decorations = new Section();
  private readonly sections = [
    this.preamble,
    this.extensions,
    this.entryPoint,
    this.modes,
    this.names,
    this.decorations,
    this.globals,
    this.code,
  ];

  protected beginModule(version: number, model: ExecutionModel, requires: string[], debug: boolean): void {
    for (const section of this.sections) section.length = 0;
    this.version = version;
    this.debug = debug;
    this.nextId = FixedId.FirstFree;
    this.glslId = 0;
    this.requires = requires;
    this.capabilities = [];
    this.require(Capability.Shader);
    this.entryPoint.put(Spv.EntryPoint, model, FixedId.Main);
    this.entryPoint.appendAll(MAIN);
    this.name(FixedId.Main, "main");
  }

  /** Takes `count` consecutive ids, and gives the first. */
  newId(count = 1): number {
    this.nextId += count;
    return this.nextId - count;
  }

  has(capability: Capability): boolean {
    return this.capabilities.includes(capability);
  }

  require(capability: Capability): void {
    if (this.has(capability)) return;
    this.capabilities.push(capability);
    this.requires.push(Capability[capability]);
    this.preamble.put(Spv.Capability, capability);
    const extension = EXTENSIONS.get(capability);
    if (extension) this.requireExtension(extension);
  }

  requireExtension({ name, coreSince }: Extension): void {
    if (this.version >= coreSince || this.requires.includes(name)) return;
    this.requires.push(name);
    this.extensions.put(Spv.Extension);
    this.extensions.appendAll(encoded(name));
  }

  /** The id of the GLSL.std.450 instruction set. */
  glslSet(): number {
    this.glslId ||= this.newId();
    return this.glslId;
  }

  mode(mode: ExecutionMode, a?: number, b?: number, c?: number): void {
    this.modes.put(Spv.ExecutionMode, FixedId.Main, mode, a, b, c);
  }

  decorate(target: number, decoration: Decoration, operand?: number): void {
    this.decorations.put(Spv.Decorate, target, decoration, operand);
  }

  /** Makes a struct of one member a block. */
  decorateBlock(struct: number): void {
    this.decorate(struct, Decoration.Block);
    this.decorations.put(Spv.MemberDecorate, struct, 0, Decoration.Offset, 0);
  }

  /** Forbids contracting and reassociating a result, and gives its id back. */
  keepExact(id: number): number {
    this.decorations.put(Spv.Decorate, id, Decoration.NoContraction);
    return id;
  }

  /** Does nothing unless debug names were asked for. */
  name(target: number, text: string): void {
    if (!this.debug) return;
    this.names.put(Spv.Name, target);
    this.names.appendAll(encodeString(text.slice(0, MAX_NAME_LENGTH).replaceAll("\0", "")));
  }

  variable(pointerType: number, storage: StorageClass, initializer?: number): number {
    const id = this.newId();
    this.globals.put(Spv.Variable, pointerType, id, storage, initializer);
    if (this.version >= 4 || storage === StorageClass.Input || storage === StorageClass.Output) {
      this.entryPoint.append(id);
    }
    return id;
  }

  /** Joins the sections. `code` is the last of them. */
  finish(): Uint32Array {
    const { extensions, sections } = this;
    if (this.glslId) {
      extensions.put(Spv.ExtInstImport, this.glslId);
      extensions.appendAll(encoded("GLSL.std.450"));
    }
    const physical = this.has(Capability.PhysicalStorageBufferAddresses);
    const addressing = physical ? AddressingModel.PhysicalStorageBuffer64 : AddressingModel.Logical;
    extensions.put(Spv.MemoryModel, addressing, MemoryModel.GLSL450);
    if (this.nextId > SpirvLimit.Ids) {
      throw new ShaderError("limit", `the shader needs more than SPIR-V's ${SpirvLimit.Ids} ids`);
    }

    let length: number = Format.HeaderWords;
    for (const section of sections) length += section.length;
    const words = new Uint32Array(length);
    words[0] = Format.Magic;
    words[1] = 0x1_0000 | (this.version << 8);
    words[3] = this.nextId;
    let at: number = Format.HeaderWords;
    for (const section of sections) at = section.copyTo(words, at);
    return words;
  }
}
