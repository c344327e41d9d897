import { defineConfig } from "vitest/config";

export default defineConfig({
  base: "./",
  build: {
    outDir: "../../../target/fewclicks/lib/page",
    emptyOutDir: true,
    modulePreload: false,
    license: { fileName: "licenses.md" },
    // The server serves a fixed list of names.
    rolldownOptions: { output: { entryFileNames: "index.js", assetFileNames: "index[extname]" } },
  },
  test: {
    fileParallelism: false,
    testTimeout: 900_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
