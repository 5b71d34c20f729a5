import { loadLister } from "shaderlift";
import { assembled } from "./assembler.ts";
import { describe } from "./info.ts";
import { joinLines, placeLines } from "./lines.ts";
import { attempt, problemOf, within } from "./problems.ts";
import type { Analysis, AnalysisRequest, Lines } from "./protocol.ts";
import { chooseShader, type OpenShader, openWorkspace, profileOf } from "./workspace.ts";

/** Goes as far as it can, and gives what it found on the way. */
export async function analyse(request: AnalysisRequest): Promise<Analysis> {
  let found: Analysis = {};
  try {
    const workspace = await openWorkspace(request.project);
    const shader = chooseShader(workspace, request.shader);
    found = { shaders: workspace.shaders.map(({ summary }) => summary), shader: shader.summary };
    const source = await within(shader.summary.id, () => sourceOf(shader));
    found = { ...found, source };
    return { ...found, ...(await panesOf(shader, source, request)) };
  } catch (error) {
    return { ...found, problem: problemOf(error) };
  }
}

async function sourceOf(shader: OpenShader): Promise<Lines> {
  const { isa } = shader.summary;
  const text = shader.text();
  const assembly = isa === "ir" ? undefined : await attempt(() => assembled(text, isa));
  return placeLines(text, assembly?.value?.addresses);
}

async function panesOf(shader: OpenShader, source: Lines, request: AnalysisRequest): Promise<Analysis> {
  const { format, ir, graph, info } = request;
  const profile = profileOf(request.host);
  const { code, lift } = await shader.edited();
  const program = await within(shader.summary.id, lift);
  return {
    listing: format && (await attempt(async () => joinLines((await loadLister(format))(program, profile)))),
    passes: ir && (await import("./passes.ts")).tracePasses(program, profile, ir),
    graph: graph ? await attempt(async () => (await import("./graph.ts")).layOutGraph(lift, source)) : undefined,
    info: info ? await describe(program, code, profile, format ?? "ir") : undefined,
  };
}
