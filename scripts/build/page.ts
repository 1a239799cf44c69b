import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { type BuildOptions, build } from "esbuild";

const PUBLIC_DIR = "dist/public";

type Files = Map<string, string>;

export async function buildPage(): Promise<void> {
  const files: Files = await bundle({
    entryPoints: ["web/page.tsx", "web/styles/page.css"],
    entryNames: "assets/[name]-[hash]",
  });
  const builtAs = (ending: string): string =>
    [...files.keys()].find((name) => name.endsWith(ending)) as string;
  const html = (await readFile("web/index.html", "utf8"))
    .replace("page.tsx", builtAs(".js"))
    .replace("styles/page.css", builtAs(".css"));
  for (const name of await readdir("web/static")) {
    files.set(name, await readFile(`web/static/${name}`, "utf8"));
  }
  const worker = await bundle({
    entryPoints: ["web/worker/service-worker.ts"],
    define: { PAGE_FILES: JSON.stringify(["./", ...files.keys()]) },
    format: "iife",
  });

  for (const [name, text] of new Map([...files, ...worker, ["index.html", html]])) {
    const path = `${PUBLIC_DIR}/${name}`;
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
    await writeFile(`${path}.gz`, gzipSync(text, { level: 9 }));
  }
}

async function bundle(options: BuildOptions): Promise<Files> {
  const { outputFiles } = await build({
    outdir: PUBLIC_DIR,
    bundle: true,
    minify: true,
    format: "esm",
    target: ["chrome111", "firefox121", "safari16.4"],
    ...options,
    write: false,
  });
  return new Map(
    outputFiles.map(({ path, text }) => [relative(PUBLIC_DIR, path).replaceAll("\\", "/"), text]),
  );
}
