import { existsSync, readdirSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { TARGETS } from "shaderlift";
import type { CompileOptions } from "../commands/compile.ts";
import { compareText, type Input, prefixOf } from "../inputs.ts";
import { Outputs } from "../outputs.ts";
import { type Refusal, reflectionPath, refusalOf, type Subject } from "../results.ts";
import type { FoundShader, Survey } from "./tasks.ts";

/** One shader of one input, and its output. */
export interface Use extends Subject {
  readonly index: number;
  readonly inputName: string;
  readonly output: string;
  /** Inside the output folder, with forward slashes. */
  readonly outputName: string;
}

/** Shaders that compile alike. The first use is the one that is read. */
export interface Group {
  readonly shader: FoundShader;
  readonly uses: Use[];
}

/** Names every output and groups equal shaders, before anything is compiled, so that a refusal moves no other output. */
export class Plan {
  readonly refusals: Refusal[] = [];
  readonly outputs: Outputs;
  /** Those that outputs go to, and whether each holds anything yet. */
  readonly folders = new Map<string, boolean>();
  /** The folders that were given and hold no input. */
  readonly barren: Set<string | undefined>;
  heldBytes = 0;
  private readonly groups = new Map<string, Group>();
  private readonly prefix: string;
  /** Surveys that came before their turn, by input. */
  private readonly early = new Map<number, Survey | undefined>();
  private next = 0;
  private readonly unrecognised: string[] = [];
  /** The files that inputs have read, such as a job's code. */
  private readonly others = new Set<string>();

  constructor(
    private readonly inputs: readonly Input[],
    private readonly options: CompileOptions,
  ) {
    this.outputs = new Outputs([options.profile ?? "", options.control ?? ""]);
    this.barren = new Set(inputs.map(({ folder }) => folder));
    this.prefix = prefixOf(options.out);
    this.addFolder(options.out);
  }

  /** Takes the surveys of the inputs from `first` on. Planning as they come keeps no thread waiting at the end. */
  add(surveys: readonly (Survey | undefined)[], first: number): void {
    const { early, inputs } = this;
    for (const [at, survey] of surveys.entries()) early.set(first + at, survey);
    for (; early.has(this.next); this.next++) {
      const survey = early.get(this.next);
      early.delete(this.next);
      if (survey) this.addInput(inputs[this.next], survey);
      else this.unrecognised.push(inputs[this.next].path);
    }
  }

  /** Once every input is known: the groups, guest by guest, less the uses whose outputs would replace an input. */
  finish(): Group[] {
    const groups = [...this.groups.values()].sort((a, b) => compareText(a.shader.isa, b.shader.isa));
    if (![...this.folders.values()].includes(true)) return groups;
    return groups
      .map(({ shader, uses }) => ({ shader, uses: uses.filter((use) => this.mayWrite(use)) }))
      .filter(({ uses }) => uses.length > 0);
  }

  /** The files in folders that are no input and no part of one. Bare code is among them. */
  get passedOver(): string[] {
    return this.unrecognised.filter((path) => !this.others.has(resolve(path)));
  }

  private addInput({ path: input, name: inputName, stem, folder }: Input, survey: Survey): void {
    const { outputs, groups } = this;
    this.barren.delete(folder);
    this.heldBytes += survey.heldBytes;
    outputs.protect(input);
    for (const path of survey.others) {
      outputs.protect(path);
      this.others.add(path);
    }
    for (const refusal of survey.refusals) this.refusals.push(refusal);
    survey.shaders.forEach((shader, index) => {
      const outputName = outputs.name("", stem, shader.label, TARGETS[this.options.to].extension);
      const output = this.prefix + outputName.replaceAll("/", sep);
      const use = { input, shader: shader.label, index, inputName, output, outputName };
      const group = groups.get(shader.key);
      if (group) group.uses.push(use);
      else groups.set(shader.key, { shader, uses: [use] });
      this.addFolder(dirname(output));
    });
  }

  private addFolder(folder: string): void {
    if (!this.folders.has(folder)) this.folders.set(folder, holdsAnything(folder));
  }

  private mayWrite({ input, shader, index, output }: Use): boolean {
    try {
      this.outputs.check(output);
      if (this.options.reflection) this.outputs.check(reflectionPath(output));
      return true;
    } catch (error) {
      this.refusals.push({ ...refusalOf(error, input), shader, index });
      return false;
    }
  }
}

function holdsAnything(folder: string): boolean {
  try {
    return readdirSync(folder).length > 0;
  } catch {
    return existsSync(folder);
  }
}
