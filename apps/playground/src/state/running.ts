import { computed, effect, signal } from "@preact/signals";
import { controlsOf, TIME, withControl } from "../project/controls.ts";
import type { Project } from "../project/project.ts";
import type { RunReport, RunRequest, RunsOn } from "../worker/protocol.ts";
import { host, project, projectId, tool } from "./session.ts";
import { Task } from "./task.ts";

export const runsOn = signal<RunsOn>("webgpu");
export const playing = signal(false);
/** Stands in for the job's own `time`. Running the clock is no edit. */
export const clock = signal<number | undefined>(undefined);

const jobText = computed(() => project.value.job);
export const controls = computed(() => controlsOf(jobText.value));
const timeControl = computed(() => controls.value.find(({ name }) => name === TIME));

/** The project at the moment that the picture shows. */
export const snapshot = computed<Project>(() => {
  const { job } = project.value;
  if (job === undefined || !timeControl.value || clock.value === undefined) return project.value;
  return { ...project.value, job: withControl(job, timeControl.value, clock.value) };
});

const isShown = computed(() => tool.value === "run" || tool.value === "debug");

let lastToEnd: Project | undefined;

export const runner = new Task<RunRequest, RunReport>(
  () =>
    isShown.value && jobText.value !== undefined
      ? { project: snapshot.value, host: host.value, on: runsOn.value, tried: project.value === lastToEnd }
      : undefined,
  (request) => (service) => service.run(request),
);

export const runProblem = computed(() => {
  const answer = runner.answer.value;
  return answer?.request.project.id === projectId.value ? answer.problem : undefined;
});

/** The last run of this project that worked. */
export const report = signal<RunReport | undefined>(undefined);

/** The clock starts by itself, and stops again if a frame takes longer than this. */
const SLOW_MILLISECONDS = 100;
let mayAutoplay = false;
let frames = 0;

/** Plays or pauses at the user's wish, which then holds until another project opens. */
export function play(wanted: boolean): void {
  mayAutoplay = false;
  playing.value = wanted;
}

projectId.subscribe(() => {
  report.value = undefined;
  clock.value = undefined;
  mayAutoplay = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  playing.value = mayAutoplay;
});

runner.answer.subscribe((answer) => {
  if (!answer?.value || answer.request.project.id !== projectId.peek()) return;
  report.value = answer.value;
  if (answer.request.project === snapshot.peek()) lastToEnd = project.peek();
  // The first frames also pay for compiling, so a slow device shows only in a later one.
  const isSlow = answer.value.on === "interpreter" || (frames > 2 && answer.value.milliseconds > SLOW_MILLISECONDS);
  if (mayAutoplay && isSlow) play(false);
});

// A frame is asked for only once the one before it is done, so a slow host drops frames and never falls behind.
effect(() => {
  const control = timeControl.value;
  if (!control || !playing.value || tool.value !== "run" || runProblem.value) return undefined;
  let last = performance.now();
  frames = 0;
  let handle = requestAnimationFrame(function tick(now: number) {
    handle = requestAnimationFrame(tick);
    if (runner.busy.peek()) return;
    const elapsed = (clock.peek() ?? control.value) - control.min + Math.max(now - last, 0) / 1000;
    if (frames++ > 0) clock.value = control.min + (elapsed % (control.max - control.min));
    last = now;
  });
  return () => cancelAnimationFrame(handle);
});
