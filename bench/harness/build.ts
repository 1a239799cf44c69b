import { execSync } from "node:child_process";
import { build } from "esbuild";

const PROVIDE_REQUIRE = `const require = (await import("node:module")).createRequire(import.meta.url);`;

/** Everything runs as plain JavaScript, so that no process pays for a TypeScript loader. */
export async function buildEverything(rollbookToo: boolean): Promise<void> {
  if (rollbookToo) execSync("npm run -s build", { stdio: ["ignore", process.stderr, "inherit"] });
  await build({
    entryPoints: ["bench/peers/*.server.ts", "bench/harness/*.child.ts"],
    entryNames: "[name]",
    outdir: "bench/dist",
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
  });
  await build({
    entryPoints: ["bench/peers/*.lambda.ts"],
    outdir: "bench/dist",
    bundle: true,
    minify: true,
    external: ["pg-native"],
    banner: { js: PROVIDE_REQUIRE },
    platform: "node",
    format: "esm",
  });
}
