import { build } from "esbuild";

export async function buildCli(): Promise<void> {
  await build({
    entryPoints: ["src/cli.ts"],
    outdir: "dist",
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20.19",
  });
}
