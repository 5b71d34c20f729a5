import { defineConfig } from "vitest/config";

export default defineConfig({
  ssr: { resolve: { conditions: ["shaderlift-source"] } },
  test: {
    include: ["{packages,apps,tooling}/*/test/**/*.test.ts"],
    testTimeout: 120_000,
  },
});
