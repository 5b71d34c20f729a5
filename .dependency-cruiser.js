// The layers of docs/architecture.md. A new package is a frontend or an emitter unless it is named here.
const ABOVE = "shaderlift|runner";
const ON_SOURCE = "glsl|wgsl";

/** Sources that may use Node. Everything else that is published runs unchanged in a browser. */
const NODE_ONLY = "^packages/runner/src/(node|vulkan|opengl)[/.]";

export default {
  forbidden: [
    {
      name: "ir-stands-alone",
      severity: "error",
      from: { path: "^packages/ir/" },
      to: { path: "^packages/", pathNot: "^packages/ir/" },
    },
    {
      name: "frontends-and-emitters-depend-on-ir-alone",
      severity: "error",
      from: { path: "^packages/([^/]+)/", pathNot: `^packages/(${ABOVE}|${ON_SOURCE})/` },
      to: { path: "^packages/", pathNot: "^packages/(ir|$1)/" },
    },
    {
      name: "emitters-of-source-code-share-one-package",
      severity: "error",
      from: { path: `^packages/(${ON_SOURCE})/` },
      to: { path: "^packages/", pathNot: "^packages/(ir|source|$1)/" },
    },
    {
      name: "compiling-needs-no-runner",
      severity: "error",
      from: { path: "^packages/shaderlift/" },
      to: { path: "^packages/runner/" },
    },
    {
      name: "packages-need-no-app-or-tool",
      severity: "error",
      from: { path: "^packages/" },
      to: { path: "^(apps|tooling)/" },
    },
    {
      name: "packages-meet-at-their-exports",
      severity: "error",
      from: { path: "^((?:packages|apps|tooling)/[^/]+)/" },
      to: { dependencyTypes: ["local"], pathNot: "^($1|examples)/" },
    },
    {
      name: "no-node-in-browser-code",
      severity: "error",
      from: { path: "^(packages|apps/playground)/", pathNot: NODE_ONLY },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "no-native-host-in-browser-code",
      severity: "error",
      from: { path: "^(packages|apps/playground)/", pathNot: NODE_ONLY },
      to: { path: [NODE_ONLY, "/node_modules/koffi/"] },
    },
    { name: "imports-resolve", severity: "error", from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["shaderlift-source", "import", "node", "default"],
    },
  },
};
