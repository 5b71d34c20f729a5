import { extname } from "node:path";
import { FIRST_OPENGL_INDICES, type Profile, type Program } from "@shaderlift/ir";
import { Isolate } from "../node/isolate.ts";
import type { PagingOptions } from "../run/buffers.ts";
import { narrowProfile } from "../run/narrow.ts";
import { oneAtATime } from "../run/one-at-a-time.ts";
import { measureProfile } from "../run/probe.ts";
import type { Host } from "../run/workload.ts";
import type { Language } from "./languages.ts";
import type { Driver } from "./native/driver.ts";
import { runOnOpenGl } from "./session.ts";

export { GLASM, GLASM_WITH_POINTERS, GLSL, type Language } from "./languages.ts";

export interface OpenGlOptions extends Pick<PagingOptions, "residentBytes"> {
  readonly language: Language;
  /** Part of a renderer's name. By default, the host takes a real GPU if there is one. */
  readonly device?: string;
  /** Emulates whatever this profile lacks, even if the device has it. */
  readonly profile?: Profile;
  /** How long the driver may take to compile and run one workload. The default is 120. */
  readonly timeoutSeconds?: number;
}

export interface OpenGlHost extends Host {
  readonly profile: Profile;
  /** Has the driver compile one stage without running it. It must not overlap a run. */
  load(program: Program): Promise<void>;
}

/**
 * Opens an OpenGL 4.5 context through EGL, or throws a `HostError`. The driver runs in a child process: if it crashes or
 * hangs, that run throws a `HostError` and the next starts afresh. A bundle must keep `opengl-process.js` beside this code.
 */
export async function openGlHost(options: OpenGlOptions): Promise<OpenGlHost> {
  const { language, device: wanted = "", timeoutSeconds = 120 } = options;
  const driver = new Isolate<Driver>({
    title: "the OpenGL driver",
    entry: new URL(`opengl-process${extname(new URL(import.meta.url).pathname)}`, import.meta.url),
    args: [wanted],
    timeoutSeconds,
  });
  const device = await driver.call("describe");
  const session = { driver, device, language };
  const measured = await measureProfile(language.reportedProfile(device), (...work) => runOnOpenGl(session, ...work));
  const profile = options.profile ? narrowProfile(measured, options.profile) : measured;
  return {
    name: `${device.renderer}, OpenGL ${device.version}`,
    profile,
    run: oneAtATime((workload) => runOnOpenGl(session, profile, workload, options)),
    async load(program) {
      const { text } = language.emit(program, profile, FIRST_OPENGL_INDICES);
      await driver.call("load", language.name, { stage: program.info.stage, text });
    },
    close: () => driver.close(),
  };
}
