import type { Profile, Program } from "@shaderlift/ir";
import { FIRST_OPENGL_INDICES } from "@shaderlift/ir/backend";
import { type DriverOptions, driverProcess } from "../node/driver-process.ts";
import { type HostOptions, hostProfile } from "../run/host-profile.ts";
import { oneAtATime } from "../run/one-at-a-time.ts";
import type { Host } from "../run/workload.ts";
import type { Language } from "./languages.ts";
import type { Driver } from "./native/driver.ts";
import { runOnOpenGl, type Session } from "./session.ts";

export { DEFAULT_GLSL, GLASM, GLASM_WITH_POINTERS, GLSL, type Language } from "./languages.ts";

export interface OpenGlOptions extends HostOptions, Omit<DriverOptions, "manifest"> {
  readonly language: Language;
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
  const { language } = options;
  const { driver, device } = await openDriver(options);
  const session = { driver, device, language };
  const profile = await hostProfile(
    language.reportedProfile(device),
    (...work) => runOnOpenGl(session, ...work),
    options,
  );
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

const INT64_ATOMICS = "GL_NV_shader_atomic_int64";

/** llvmpipe has 64-bit atomics, as lavapipe shows, but lists them only if it is asked to before it starts. */
async function openDriver(options: DriverOptions, env?: NodeJS.ProcessEnv): Promise<Omit<Session, "language">> {
  const driver = driverProcess<Driver>("OpenGL", import.meta.url, options, env);
  const device = await driver.call("describe");
  if (env || !device.renderer.startsWith("llvmpipe") || device.extensions.has(INT64_ATOMICS)) return { driver, device };
  driver.close();
  return openDriver(options, {
    MESA_EXTENSION_OVERRIDE: `${process.env.MESA_EXTENSION_OVERRIDE ?? ""} +${INT64_ATOMICS}`,
  });
}
