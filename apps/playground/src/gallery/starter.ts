import { formatJob } from "../project/job-data.ts";
import type { Project, ProjectContent } from "../project/project.ts";
import type { ShaderSummary } from "../worker/protocol.ts";
import { SCREEN_DRAW } from "./example.ts";
import { GALLERY } from "./gallery.ts";

/** The project with the least job that runs one of its shaders, if that can run alone. */
export function withStarterJob(
  project: Project,
  { isa, stage, file, name }: ShaderSummary,
): ProjectContent | undefined {
  if (isa === "ir") return undefined;
  const own = { [stage]: { file, entry: name } };
  const { title, files, texts } = project;
  const start = (job: object, added = {}): ProjectContent => ({
    title,
    files,
    texts: { ...added, ...texts },
    isa,
    job: formatJob({ isa, ...job }),
  });
  if (stage === "compute") return start({ shaders: own, dispatch: { groups: [1, 1, 1] }, memory: [] });
  if (stage === "vertex") return start({ shaders: own, draw: { topology: "points", vertexCount: 4 } });
  if (stage !== "fragment") return undefined;
  const { screen } = GALLERY[isa];
  return start(
    { shaders: { vertex: screen.stage, ...own }, draw: SCREEN_DRAW },
    { [screen.stage.file]: screen.source },
  );
}
