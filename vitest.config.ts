import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["shaderlift-source"] } },
  test: {
    include: ["{packages,apps,examples,tooling}/*/test/**/*.test.ts"],
    testTimeout: 120_000,
  },
});
