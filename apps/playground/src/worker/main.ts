import { type Invocation, parseProfile } from "@shaderlift/runner";
import { expose } from "comlink";
import type { Format } from "shaderlift";
import type { Project } from "../project/project.ts";
import { analyse } from "./analyse.ts";
import { type Download, prepare } from "./downloads.ts";
import { attempt } from "./problems.ts";
import type { AnalysisRequest, RunRequest, Selection } from "./protocol.ts";
import { debug, run } from "./run.ts";

const service = {
  analyse: (request: AnalysisRequest) => attempt(() => analyse(request)),
  run: (request: RunRequest) => attempt(() => run(request)),
  debug: (project: Project, invocation: Invocation) => attempt(() => debug(project, invocation)),
  download: (what: Download, selection: Selection, format: Format) => attempt(() => prepare(what, selection, format)),
  readProfile: (text: string) => attempt(() => parseProfile(text)),
};

export type Service = typeof service;

expose(service);
