import { mkdir, rm, writeFile } from "node:fs/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type BuildOptions, build, type Plugin } from "esbuild";

// A cold start is mostly the time that Node takes to read code, so each plugin here leaves some unread.

const FOLDER = "dist/lambda";

const common: BuildOptions = {
  bundle: true,
  minify: true,
  platform: "node",
  target: "node20.19",
  // Only graphql's ES modules can be trimmed to what is used.
  mainFields: ["module", "main"],
  define: { "process.env.NODE_ENV": '"production"' },
};

export async function buildLambda(): Promise<void> {
  await rm(FOLDER, { recursive: true, force: true });
  await mkdir(FOLDER, { recursive: true });
  // Built alone, `api` is not cut into the many small files that sharing would need.
  await Promise.all([
    buildFunctions("api"),
    buildFunctions("socket", "publish", "migrate"),
    buildPrisma(),
  ]);
}

async function buildFunctions(...names: string[]): Promise<void> {
  await build({
    ...common,
    entryPoints: names.map((name) => `src/lambda/${name}.ts`),
    outdir: FOLDER,
    outExtension: { ".js": ".mjs" },
    chunkNames: `${names[0]}-[name]-[hash]`,
    format: "esm",
    splitting: true,
    alias: {
      // In a bundle, Apollo takes Node for a browser, and hashes in JavaScript.
      "@apollo/utils.createhash": "node:crypto",
      // One copy, for Apollo's `require` and our `import`.
      "lru-cache": fileURLToPath(import.meta.resolve("lru-cache")),
    },
    external: ["pg-native"],
    banner: {
      js: 'const require=process.getBuiltinModule("module").createRequire(import.meta.url);',
    },
    plugins: [withoutUnusedApollo, builtinsAsTheyAre, prismaOnFirstUse],
  });
}

async function buildPrisma(): Promise<void> {
  await build({
    ...common,
    entryPoints: ["src/database/generated/client.ts"],
    outfile: `${FOLDER}/prisma.cjs`,
    format: "cjs",
    define: { ...common.define, "import.meta.url": "$url" },
    banner: { js: 'const $url=require("node:url").pathToFileURL(__filename);' },
    plugins: [wasmAsFile],
  });
}

/** Apollo uses these plugins only if they are on, and the schema tools only if it is given `typeDefs`. */
const withoutUnusedApollo: Plugin = {
  name: "without-unused-apollo",
  setup(bundler) {
    const filter = /^\.\/plugin\/(usageReporting|schemaReporting|inlineTrace|landingPage)\//;
    bundler.onResolve({ filter }, ({ kind, path }) =>
      kind === "dynamic-import" ? { path, external: true } : undefined,
    );
    bundler.onLoad({ filter: /@graphql-tools[\\/]schema[\\/]esm[\\/]index\.js$/ }, () => ({
      contents: "export const makeExecutableSchema = undefined;",
    }));
  },
};

/** To `import` a built-in module, Node reads all its exports, and so loads whatever they had put off. */
const builtinsAsTheyAre: Plugin = {
  name: "builtins-as-they-are",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ kind, path }) =>
      kind === "import-statement" ? { path, namespace: "builtin" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "builtin" }, async ({ path }) => {
      const names = Object.keys(await import(path)).filter((name) => name !== "default");
      const exports = names.map(
        (name) => `export const ${name} = /* @__PURE__ */ $read("${name}");`,
      );
      return {
        contents: `const $read = (name) => process.getBuiltinModule("${path}")[name]; ${exports.join("")}`,
      };
    });
  },
};

/** An ordinary roll needs no Prisma model, so the client waits in a file of its own. */
const prismaOnFirstUse: Plugin = {
  name: "prisma-on-first-use",
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/prisma\.cjs$/ }, () => ({ external: true }));
    bundler.onLoad({ filter: /generated[\\/]client\.ts$/ }, () => ({
      contents: `
        const load = () => require("./prisma.cjs");
        export const Prisma = new Proxy({}, { get: (_, name) => load().Prisma[name] });
        export function PrismaClient(options) { return new (load().PrismaClient)(options); }`,
    }));
  },
};

/** Prisma ships its query compiler as megabytes of base64, which Node would parse and then decode. */
const wasmAsFile: Plugin = {
  name: "wasm-as-file",
  setup(bundler) {
    bundler.onLoad({ filter: /query_compiler.*\.wasm-base64\.mjs$/ }, async ({ path }) => {
      const { wasm } = await import(pathToFileURL(path).href);
      await writeFile(`${FOLDER}/query-compiler.wasm`, wasm, "base64");
      return {
        contents: `
          import { readFileSync } from "node:fs";
          export const wasm = readFileSync(__dirname + "/query-compiler.wasm");`,
      };
    });
  },
};
