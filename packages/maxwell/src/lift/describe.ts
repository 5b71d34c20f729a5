// Fills in what a shader is besides its instructions, from its file, the guest's state, or a recorded guess.
import { type Builder, type GeometryState, ShaderError, type TessellationState, VERTEX_STAGES } from "@shaderlift/ir";
import { PRIMITIVE_VERTICES } from "@shaderlift/ir/backend";
import type { Header } from "../header.ts";
import { Need } from "./code.ts";
import type { Job } from "./machine.ts";

/** What the hardware allows. */
enum Most {
  Threads = 1024,
  SharedBytes = 0x1_8000,
  LocalBytes = 0x8_0000,
}

/** Every host can run these. */
const GUESSED_GROUP = [64, 1, 1] as const;
const GUESSED_SHARED_BYTES = 16_000;
const GUESSED_LOCAL_BYTES = 1024;
const GUESSED_TESSELLATION: TessellationState = { domain: "triangles", spacing: "equal", output: "clockwise" };

/** Records a setting that the state or the file gives, or else a guess. */
function setting<Setting>(
  b: Builder,
  name: string,
  given: Setting | undefined,
  guess: Setting,
  spell: (answer: Setting) => number | string = Number,
): Setting {
  const answer = given ?? guess;
  const recorded = spell(answer);
  b.resources.record(name, given === undefined ? undefined : recorded, recorded);
  return answer;
}

// These write JSON several times faster than `JSON.stringify` does.
const spellSize = (size: readonly number[]): string => `[${size[0]},${size[1]},${size[2]}]`;
const spellTessellation = ({ domain, spacing, output }: TessellationState): string =>
  `{"domain":"${domain}","spacing":"${spacing}","output":"${output}"}`;

function checked(size: number, least: number, most: number, what: string): number {
  if (Number.isInteger(size) && size >= least && size <= most) return size;
  throw new ShaderError("malformed", `${what} is ${size}, and Maxwell allows ${least} to ${most}`);
}

export function describeStage(b: Builder, job: Job, header: Header): void {
  const { info } = b;
  const { shader, state, code } = job;
  if (code.needs & Need.Local) {
    const inFile = shader.localBytes ?? (shader.header && header.localBytes);
    const bytes = setting(b, "localBytes", state.localBytes ?? inFile, GUESSED_LOCAL_BYTES);
    info.localBytes = checked(bytes, 0, Most.LocalBytes, "the size of local memory");
  }
  if (VERTEX_STAGES.includes(shader.stage)) {
    const feedback = state.feedback?.length ? JSON.stringify(state.feedback) : "";
    if (b.resources.depend("feedback", feedback, "")) info.feedback = state.feedback;
  }
  switch (shader.stage) {
    case "compute":
      describeGroup(b, job);
      break;
    case "tessControl":
      info.patchVertices = checked(header.threadsPerPrimitive, 1, 32, "the size of a patch");
      break;
    case "tessEval":
      info.tessellation = setting(
        b,
        "tessellation",
        state.tessellation ?? shader.tessellation,
        GUESSED_TESSELLATION,
        spellTessellation,
      );
      break;
    case "geometry":
      info.geometry = describeGeometry(b, job, header);
      break;
    case "fragment":
      if (setting(b, "earlyFragmentTests", state.earlyFragmentTests ?? shader.earlyFragmentTests, false)) {
        info.earlyFragmentTests = true;
      }
      if (setting(b, "perSample", state.perSample ?? shader.perSample, false)) info.perSample = true;
      break;
    default:
  }
}

function describeGroup(b: Builder, { shader, state, code }: Job): void {
  const size = setting(b, "groupSize", state.groupSize ?? shader.groupSize, GUESSED_GROUP, spellSize);
  for (const extent of size) checked(extent, 1, Most.Threads, "a group's extent");
  checked(size[0] * size[1] * size[2], 1, Most.Threads, "the number of threads in a group");
  b.info.groupSize = size;
  if (code.needs & Need.Shared) {
    const bytes = setting(b, "sharedBytes", state.sharedBytes ?? shader.sharedBytes, GUESSED_SHARED_BYTES);
    b.info.sharedBytes = checked(bytes, 0, Most.SharedBytes, "the size of shared memory");
  }
}

function describeGeometry(b: Builder, { state, guesses }: Job, header: Header): GeometryState {
  const { inputVertices } = guesses;
  const guess = inputVertices > 4 ? "triangles-adjacency" : inputVertices > 3 ? "lines-adjacency" : "triangles";
  const input = b.resources.depend<GeometryState["input"]>("topology", state.topology, guess);
  if (header.isPassthrough) {
    const output = input === "points" ? "points" : input.startsWith("lines") ? "line-strip" : "triangle-strip";
    return { input, output, maxVertices: Math.min(PRIMITIVE_VERTICES[input], 3), invocations: 1 };
  }
  const invocations = checked(header.threadsPerPrimitive, 1, 32, "the number of invocations");
  return { input, output: header.outputTopology, maxVertices: Math.max(header.maxVertices, 1), invocations };
}
