// What must hold of any input, however damaged.
import {
  NONE,
  OPS,
  PROFILE_NAMES,
  PROFILES,
  type Profile,
  type Program,
  printIr,
  ShaderError,
  verify,
} from "@shaderlift/ir";
import { patchLocation } from "@shaderlift/ir/backend";
import { Slot } from "@shaderlift/ir/opcodes";
import { hasTool, pick, type Random, type Tool, validateGlsl, validateSpirv } from "@shaderlift/testing";
import { type Emitter, FORMATS, type Format, type Stage, TARGETS } from "shaderlift";
import { ProgramFault } from "../trial.ts";

interface Validator {
  readonly tool: Tool;
  /** A slow tool is offered only one output in this many. */
  readonly patience: number;
  validate(output: Uint8Array | string, stage: Stage): void;
}

const glsl = (api: "opengl" | "vulkan"): Validator => ({
  tool: "glslangValidator",
  patience: 100,
  validate: (output, stage) => validateGlsl(output as string, stage, api),
});

const VALIDATORS: readonly [Format, Validator][] = [
  [
    "spirv",
    {
      tool: "spirv-val",
      patience: 1,
      validate: (output) => validateSpirv(new Uint32Array(Uint8Array.from(output as Uint8Array).buffer)),
    },
  ],
  ["glsl", glsl("opengl")],
  ["glsl-vulkan", glsl("vulkan")],
];

/** Of the outputs that it is offered, a validator sees each that has something new, and one in this many others. */
const VALIDATED_SHARE = 500;

/** Gives the result, or `undefined` for a refusal. Any other exception is a fault. */
export async function unlessRefused<Result>(work: () => Result | Promise<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof ShaderError)) throw error;
    if (/\bundefined\b|\[object /.test(error.reason.replace(/"[^"]*"|`[^`]*`/g, "")))
      throw new Error(`a refusal is garbled: ${error.message}`, { cause: error });
    return undefined;
  }
}

/** `spirv-val` 2023.1 counts a patch's locations with those of its vertices, and so rejects valid modules that use many. */
function hasCrowdedPatch({ uses }: Program): boolean {
  return [uses.inputSlots, uses.outputSlots].some((slots) => {
    const locations = new Set(slots.map((slot) => (slot - Slot.Generic) >> 2));
    return slots.some((slot) => slot >= Slot.Patch && locations.has(patchLocation((slot - Slot.Patch) >> 2)));
  });
}

/** Each image op, with the shape of its image and the operands that it has. */
function imageAccesses(program: Program): string[] {
  const accesses: string[] = [];
  for (let value = program.start; value < program.end && program.uses.images.length > 0; value++) {
    if (OPS[program.op(value)].list !== "image") continue;
    const { dimension, arrayed } = program.uses.images[program.immediate(value)];
    const given = Array.from({ length: program.listLength(value) }, (_, at) => program.listed(value, at) !== NONE);
    accesses.push([program.op(value), dimension, arrayed, ...given].join());
  }
  return accesses;
}

export class Judge {
  /** The traits of programs so far, by format and stage. */
  private readonly seen = new Map<string, Set<number | string>>();
  private readonly validators = new Map(VALIDATORS.filter(([, { tool }]) => hasTool(tool)));
  private readonly expected: ReadonlyMap<Format, Buffer>;

  private constructor(
    private readonly emitters: ReadonlyMap<Format, Emitter>,
    private readonly control: () => Program,
  ) {
    this.expected = new Map(FORMATS.map((format) => [format, this.compileControl(format)]));
  }

  /** `control` lifts a valid shader, whose outputs must never change. */
  static async create(control: () => Program): Promise<Judge> {
    const emitters = new Map<Format, Emitter>();
    for (const format of FORMATS) emitters.set(format, await TARGETS[format].load());
    return new Judge(emitters, control);
  }

  /** Verifies the programs that an input gives, and emits each for some host in some format. */
  async outcome(random: Random, lift: () => Program[] | Promise<Program[]>, given?: Profile): Promise<string> {
    const profile = given ?? (random(2) ? undefined : PROFILES[pick(random, PROFILE_NAMES)]);
    const format = random(2) ? "spirv" : pick(random, FORMATS);
    let outcome = "refused";
    const programs = await unlessRefused(lift);
    for (const program of programs ?? []) {
      try {
        verify(program);
        const emitted = await unlessRefused(() => this.emitters.get(format)?.(program, profile));
        if (emitted) outcome = this.validate(random, program, format, emitted.output) ? "validated" : "compiled";
      } catch (cause) {
        throw new ProgramFault(`${format} for ${profile?.name ?? "the default profile"}`, printIr(program), cause);
      }
    }
    if (outcome === "refused" && random(4) === 0) this.checkUnaffected(format);
    return outcome;
  }

  /** Gives whether the output is one of the sample. */
  private validate(random: Random, program: Program, format: Format, output: Uint8Array | string): boolean {
    const validator = this.validators.get(format);
    if (!validator || hasCrowdedPatch(program) || random(validator.patience) > 0) return false;
    if (!this.isNew(program, format) && random(VALIDATED_SHARE) > 0) return false;
    validator.validate(output, program.info.stage);
    return true;
  }

  private checkUnaffected(format: Format): void {
    const same = this.expected.get(format)?.equals(this.compileControl(format));
    if (!same) throw new Error("after this refusal, a valid shader compiles to something else");
  }

  private compileControl(format: Format): Buffer {
    return Buffer.from(this.emitters.get(format)?.(this.control()).output ?? "");
  }

  /** Whether it has a form, a built-in, a kind of image or a setting that no earlier program of its stage had. */
  private isNew(program: Program, format: Format): boolean {
    const { info, uses } = program;
    const { geometry, tessellation, patchVertices, inputs, outputs, groupSize, sharedBytes, localBytes } = info;
    const magnitude = (size: number): number => Math.ceil(Math.log2(size + 1));
    const traits = [
      ...uses.forms,
      ...imageAccesses(program),
      ...uses.inputSlots.map((slot) => `in ${slot}`),
      ...uses.outputSlots.map((slot) => `out ${slot}`),
      ...uses.images.map(({ elements, ...image }) => JSON.stringify([{ ...image, name: "" }, elements.length > 1])),
      ...[inputs, outputs].flatMap((varyings, at) =>
        Object.values(varyings).map(({ kind, interpolation, sampling }) => [at, kind, interpolation, sampling].join()),
      ),
      ...[...groupSize, sharedBytes, localBytes].map((size, at) => `size ${at} ${magnitude(size)}`),
      JSON.stringify([tessellation, patchVertices, info.feedback, info.waveSize]),
      [geometry?.input, geometry?.output, magnitude(geometry?.maxVertices ?? 0), geometry?.invocations].join(),
    ];
    const seen = this.seen.get(format + info.stage) ?? new Set();
    this.seen.set(format + info.stage, seen);
    const before = seen.size;
    for (const trait of traits) seen.add(trait);
    return seen.size > before;
  }
}
