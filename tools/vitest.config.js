import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const external = process.env.GATEWRIGHT_SUITE === "external";

export default defineConfig({
  root: fileURLToPath(new URL("..", import.meta.url)),
  cacheDir: "tools/node_modules/.vite",
  ssr: { resolve: { conditions: ["@gatewright/source", "node"] } },
  test: {
    include: external ? ["test/external/**/*.test.ts"] : ["{packages,libs}/*/src/**/*.test.ts", "test/**/*.test.ts"],
    exclude: ["**/node_modules/**", "**/fixtures/**", ...(external ? [] : ["test/external/**"])],
    setupFiles: ["test/support/set-up.ts"],
    // Most tests wait on child processes, so one worker for each core keeps them busy.
    maxWorkers: "100%",
    // A worker keeps its modules from file to file. No test mocks one.
    isolate: false,
    experimental: { fsModuleCache: true, fsModuleCachePath: "tools/node_modules/.vitest-cache" },
    // These only catch a hang. Speed is measured in bench/.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
