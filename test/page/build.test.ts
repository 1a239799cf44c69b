import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "@jest/globals";

const read = (name) => readFileSync(`dist/public/${name}`, "utf8");

test("all that the page loads is its own, and comes to under 100 KB gzipped", () => {
  const linked = [...read("index.html").matchAll(/(?:src|href)="([^"]+)"/g)].map(
    ([, name]) => name,
  );
  const files = ["index.html", "service-worker.js", ...linked];
  expect(linked.map((name) => name.split(".").at(-1)).sort()).toEqual([
    "css",
    "js",
    "svg",
    "webmanifest",
  ]);
  expect(files.reduce((bytes, name) => bytes + gzipSync(read(name)).length, 0)).toBeLessThan(
    100_000,
  );
});

test("the page takes nothing from the server's code but rollbook/rules", () => {
  const sources = readdirSync("web", { recursive: true, encoding: "utf8" }).filter((name) =>
    /\.tsx?$/.test(name),
  );
  const imports = sources.flatMap((name) =>
    [...readFileSync(`web/${name}`, "utf8").matchAll(/from "([^"]+)"/g)].map(
      ([, imported]) => imported,
    ),
  );
  expect(imports).toContain("rollbook/rules");
  expect(imports.filter((name) => name.includes("/src/"))).toEqual([]);
});
