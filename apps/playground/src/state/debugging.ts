import { batch, computed, effect, signal } from "@preact/signals";
import type { Recording } from "@shaderlift/interpreter";
import type { Invocation } from "@shaderlift/runner";
import type { Stage } from "shaderlift";
import type { Project } from "../project/project.ts";
import { shaderId, shaders, source } from "./analysis.ts";
import { play, report, snapshot } from "./running.ts";
import { projectId, showDocument, tool } from "./session.ts";
import { Task } from "./task.ts";
import { firstNan, seekBreakpoint } from "./timeline.ts";

export type InvocationKind = "pixel" | "vertex" | "thread";

const STAGE_OF: Record<InvocationKind, Stage> = { pixel: "fragment", vertex: "vertex", thread: "compute" };

export function kindOf(invocation: Invocation): InvocationKind {
  return "pixel" in invocation ? "pixel" : "vertex" in invocation ? "vertex" : "thread";
}

const middleX = computed(() => (report.value?.picture?.width ?? 0) >> 1);
const middleY = computed(() => (report.value?.picture?.height ?? 0) >> 1);

/** The middle pixel, or the first vertex or thread. */
export function firstInvocation(kind: InvocationKind): Invocation {
  if (kind === "pixel") return { pixel: [middleX.value, middleY.value] };
  return kind === "vertex" ? { vertex: 0, instance: 0 } : { group: [0, 0, 0], local: [0, 0, 0] };
}

/** By the job's stages, so that a job which never ends can be debugged too. */
export const kinds = computed(() =>
  (["pixel", "vertex", "thread"] as const).filter((kind) =>
    shaders.value.some(({ stage }) => stage === STAGE_OF[kind]),
  ),
);

const picked = signal<Invocation | undefined>(undefined);
const firstKind = computed<InvocationKind | undefined>(() => kinds.value[0]);

export const invocation = computed<Invocation | undefined>(
  () => picked.value ?? (firstKind.value && firstInvocation(firstKind.value)),
);

export const recorder = new Task<{ project: Project; invocation: Invocation }, Recording>(
  () =>
    tool.value === "debug" && invocation.value && snapshot.value.job !== undefined
      ? { project: snapshot.value, invocation: invocation.value }
      : undefined,
  (request) => (service) => service.debug(request.project, request.invocation),
);

export const recorded = computed(() => {
  const answer = recorder.answer.value;
  return answer?.request.project.id === projectId.value ? answer : undefined;
});

export const position = signal(0);
export const lane = signal(0);
/** What the last move came upon. */
export const finding = signal<string | undefined>(undefined);
/** Lines of the shown shader, counted from 1. The editor owns them, since they move with the text. */
export const breakpointLines = signal<readonly number[]>([]);

const debuggedShader = computed(() => {
  const stage = invocation.value && STAGE_OF[kindOf(invocation.value)];
  return tool.value === "debug" ? shaders.value.find((shader) => shader.stage === stage)?.id : undefined;
});

/** The guest instruction that runs next, while its shader is the one shown. */
export const pausedAt = computed(() =>
  debuggedShader.value !== undefined && debuggedShader.value === shaderId.value
    ? recorded.value?.value?.steps[position.value]?.address
    : undefined,
);

projectId.subscribe(() => {
  picked.value = undefined;
});

effect(() => {
  if (debuggedShader.value !== undefined) showDocument(debuggedShader.value);
});

// After an edit, the debugger stays as far into the same invocation.
let lastInvocation: Invocation | undefined;
recorded.subscribe((answer) => {
  if (!answer?.value) return;
  const isSame = answer.request.invocation === lastInvocation;
  lastInvocation = answer.request.invocation;
  batch(() => {
    if (!isSame) lane.value = answer.value.lane;
    position.value = isSame ? Math.min(position.peek(), answer.value.steps.length) : 0;
    finding.value = undefined;
  });
});

export function debugInvocation(chosen: Invocation): void {
  batch(() => {
    play(false);
    picked.value = chosen;
    tool.value = "debug";
  });
}

export function moveTo(wanted: number): void {
  const shader = debuggedShader.peek();
  batch(() => {
    position.value = Math.max(0, Math.min(wanted, recorded.peek()?.value?.steps.length ?? 0));
    finding.value = undefined;
    if (shader !== undefined) showDocument(shader);
  });
}

export function step(direction: 1 | -1): void {
  moveTo(position.peek() + direction);
}

/** A breakpoint on a line with no instruction stops at the next that has one. */
export function resume(direction: 1 | -1): void {
  const recording = recorded.peek()?.value;
  const placed = source.peek()?.addresses;
  const lines = debuggedShader.peek() === shaderId.peek() ? breakpointLines.peek() : [];
  const addresses = lines.flatMap((line) => placed?.subarray(line - 1).find((address) => address >= 0) ?? []);
  if (recording) moveTo(seekBreakpoint(recording, position.peek(), direction, new Set(addresses)));
}

export function runToNan(): void {
  const recording = recorded.peek()?.value;
  const found = recording && firstNan(recording, lane.peek());
  if (found) {
    moveTo(found.step);
    lane.value = found.lane;
  }
  finding.value = found ? `This instruction makes the first NaN, in lane ${found.lane}.` : "This wave makes no NaN.";
}
