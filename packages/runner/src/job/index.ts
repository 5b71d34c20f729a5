// Reading jobs and profiles, for programs that must not pay for loading what runs them.
export { parseProfile } from "../profile-file.ts";
export { type Job, type JobShader, loadJob, type ReadFile } from "./load.ts";
