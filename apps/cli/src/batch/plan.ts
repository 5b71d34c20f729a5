import { existsSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { TARGETS } from "shaderlift";
import type { CompileOptions } from "../commands/compile.ts";
import type { Input } from "../inputs.ts";
import { Outputs } from "../outputs.ts";
import { type Refusal, reflectionPath, refusalOf, type Subject } from "../results.ts";
import type { FoundShader, Survey } from "./tasks.ts";

/** One shader of one input, and its output. */
interface Use extends Subject {
  readonly index: number;
  readonly inputName: string;
  readonly output: string;
  /** Inside the output folder, with forward slashes. */
  readonly outputName: string;
}

/** Shaders that compile alike. The first use is the one that is read. */
export interface Group {
  readonly shader: FoundShader;
  readonly digest: string;
  readonly uses: Use[];
}

/** Names every output and groups equal shaders, before anything is compiled, so that a refusal moves no other output. */
export class Plan {
  readonly groups: Group[];
  readonly refusals: Refusal[] = [];
  readonly outputs: Outputs;
  /** Those that outputs go to. */
  readonly folders: Set<string>;

  constructor(inputs: readonly Input[], surveys: readonly (Survey | undefined)[], options: CompileOptions) {
    const { out } = options;
    const outputs = new Outputs([options.profile ?? "", options.control ?? ""]);
    for (const survey of surveys) for (const id of survey?.files ?? []) outputs.protect("", id);
    const mayHoldInputs = existsSync(out);
    const groups = new Map<string, Group>();
    this.folders = new Set([out]);

    inputs.forEach(({ path: input, name: inputName, stem }, at) => {
      const survey = surveys[at];
      if (!survey) return;
      for (const refusal of survey.refusals) this.refusals.push(refusal);
      survey.shaders.forEach((shader, index) => {
        const inside = outputs.name("", stem, shader.label, TARGETS[options.to].extension);
        const output = join(out, inside);
        const subject = { input, shader: shader.label, index };
        try {
          if (mayHoldInputs) outputs.check(output);
          if (mayHoldInputs && options.reflection) outputs.check(reflectionPath(output));
        } catch (error) {
          this.refusals.push({ ...refusalOf(error, input), ...subject });
          return;
        }
        const group = groups.get(shader.key) ?? { shader, digest: survey.digest, uses: [] };
        groups.set(shader.key, group);
        group.uses.push({ ...subject, inputName, output, outputName: inside.replaceAll(sep, "/") });
        this.folders.add(dirname(output));
      });
    });
    this.groups = [...groups.values()];
    this.outputs = outputs;
  }
}
