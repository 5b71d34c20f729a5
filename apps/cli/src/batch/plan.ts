import { existsSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { TARGETS } from "shaderlift";
import type { CompileOptions } from "../commands/compile.ts";
import type { Input } from "../inputs.ts";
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
  readonly groups: Group[];
  readonly refusals: Refusal[] = [];
  readonly outputs: Outputs;
  /** Those that outputs go to. */
  readonly folders: Set<string>;

  constructor(inputs: readonly Input[], surveys: readonly (Survey | undefined)[], options: CompileOptions) {
    const { out } = options;
    const outputs = new Outputs([options.profile ?? "", options.control ?? ""]);
    surveys.forEach((survey, at) => {
      for (const path of survey ? [inputs[at].path, ...survey.others] : []) outputs.protect(path);
    });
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
        try {
          if (mayHoldInputs) outputs.check(output);
          if (mayHoldInputs && options.reflection) outputs.check(reflectionPath(output));
        } catch (error) {
          this.refusals.push({ ...refusalOf(error, input), shader: shader.label, index });
          return;
        }
        const use = { input, shader: shader.label, index, inputName, output, outputName: inside.replaceAll(sep, "/") };
        const group = groups.get(shader.key);
        if (group) group.uses.push(use);
        else groups.set(shader.key, { shader, uses: [use] });
        this.folders.add(dirname(output));
      });
    });
    this.groups = [...groups.values()];
    this.outputs = outputs;
  }
}
