import { defaultClientConditions, defineConfig, type Plugin } from "vite";

/** The page may load its own files and nothing else, so no shader can leave it. */
const POLICY = "default-src 'self'; connect-src 'none'; img-src 'self' data:; style-src 'self' 'unsafe-inline'";

const contentPolicy: Plugin = {
  name: "content-policy",
  apply: "build",
  transformIndexHtml: () => [{ tag: "meta", attrs: { "http-equiv": "Content-Security-Policy", content: POLICY } }],
};

export default defineConfig({
  base: "./",
  plugins: [contentPolicy],
  resolve: { conditions: ["shaderlift-source", ...defaultClientConditions] },
  worker: { format: "es" },
  build: { target: "es2023", assetsInlineLimit: 0, modulePreload: { polyfill: false } },
});
