import { mkdir, rm, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";

const FOLDER = "dist/lambda";

export async function buildLambda(): Promise<void> {
  await rm(FOLDER, { recursive: true, force: true });
  await bundle(["api", "socket", "publish", "migrate"]);
}

async function bundle(functions: string[]): Promise<void> {
  await build({
    entryPoints: functions.map((name) => `src/lambda/${name}.ts`),
    outdir: FOLDER,
    outExtension: { ".js": ".mjs" },
    chunkNames: "[name]-[hash]",
    bundle: true,
    splitting: true,
    minify: true,
    platform: "node",
    format: "esm",
    target: "node20.19",
    // Only graphql's ES modules can be trimmed to what is used.
    mainFields: ["module", "main"],
    define: { "process.env.NODE_ENV": '"production"' },
    external: ["pg-native"],
    banner: {
      js: 'import{createRequire as $createRequire}from"node:module";const require=$createRequire(import.meta.url);',
    },
    plugins: [withoutUnusedApolloPlugins, wasmAsFile],
  });
}

/** Apollo imports these only if they are switched on. Two of them bring protobuf with them. */
const withoutUnusedApolloPlugins: Plugin = {
  name: "without-unused-apollo-plugins",
  setup(bundler) {
    const filter = /^\.\/plugin\/(usageReporting|schemaReporting|inlineTrace|landingPage)\//;
    bundler.onResolve({ filter }, ({ kind, path }) =>
      kind === "dynamic-import" ? { path, external: true } : undefined,
    );
  },
};

/** Prisma ships its query compiler as megabytes of base64, which Node would parse and then decode. */
const wasmAsFile: Plugin = {
  name: "wasm-as-file",
  setup(bundler) {
    bundler.onLoad({ filter: /query_compiler.*\.wasm-base64\.mjs$/ }, async ({ path }) => {
      const { wasm } = await import(pathToFileURL(path).href);
      await mkdir(FOLDER, { recursive: true });
      await writeFile(`${FOLDER}/query-compiler.wasm`, wasm, "base64");
      return {
        contents: `
          import { readFileSync } from "node:fs";
          export const wasm = readFileSync(new URL("query-compiler.wasm", import.meta.url));`,
      };
    });
  },
};
