import { computed, effect, signal } from "@preact/signals";
import { entryOf, JOB, sourceNames } from "../project/project.ts";
import type { Analysis, AnalysisRequest, Problem, ShaderSummary } from "../worker/protocol.ts";
import { chosenShader, format, host, passChoice, project, projectId, showsJob, tool } from "./session.ts";
import { Task } from "./task.ts";

const wantsIr = computed(() => format.value === "ir" || tool.value === "ir" || tool.value === "host");
const wantsGraph = computed(() => tool.value === "graph");
const wantsInfo = computed(() => tool.value === "info");

export const compiler = new Task<AnalysisRequest, Analysis>(
  () =>
    projectId.value === ""
      ? undefined
      : {
          project: project.value,
          shader: chosenShader.value,
          host: host.value,
          format: format.value === "ir" ? undefined : format.value,
          ir: wantsIr.value ? passChoice.value : undefined,
          graph: wantsGraph.value,
          info: wantsInfo.value,
        },
  (request) => (service) => service.analyse(request),
);

/** The newest answer about the open project. */
const current = computed(() => {
  const answer = compiler.answer.value;
  return answer?.request.project.id === projectId.value ? answer : undefined;
});

/** What stops the shader from being lifted. */
export const problem = computed<Problem | undefined>(() => current.value?.problem ?? current.value?.value?.problem);

const kept = signal<Analysis & { readonly request?: AnalysisRequest }>({});

// While the text has a mistake, the panes keep what it last gave.
effect(() => {
  const answer = current.value;
  const before = kept.peek();
  if (!answer) kept.value = {};
  else if (!answer.value || answer.value.problem) {
    const sameShader = !answer.value?.shader || answer.value.shader.id === before.shader?.id;
    kept.value = {
      ...(sameShader && before.request?.project.id === answer.request.project.id && before),
      ...answer.value,
    };
  } else kept.value = { ...answer.value, request: answer.request };
});

export const analysis = computed(() => kept.value);

export const shaders = computed<readonly ShaderSummary[]>(() => analysis.value.shaders ?? []);

/** The shader that the editor shows, unless it shows the job. Before any is read, one that the user can mend. */
export const shaderId = computed<string | undefined>(() => {
  const chosen = chosenShader.value;
  if (chosen !== undefined && entryOf(project.value.texts, chosen) !== undefined) return chosen;
  return analysis.value.shader?.id ?? sourceNames(project.value).at(-1);
});

export const documentId = computed(() =>
  project.value.job !== undefined && (showsJob.value || (!shaderId.value && problem.value)) ? JOB : shaderId.value,
);

/** The lines of the shader's text with their addresses, if they are of that text as it now is. */
export const source = computed(() => {
  const { source: lines, shader } = analysis.value;
  if (!shader || shader.id !== shaderId.value) return undefined;
  return (entryOf(project.value.texts, shader.id) ?? lines?.text) === lines?.text ? lines : undefined;
});
