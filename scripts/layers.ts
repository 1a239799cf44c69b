// Fails if an import points up, or if shared code names a game. docs/architecture.md says what each layer is for.
import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { capitalized } from "../src/core/plain.ts";
import { engines } from "../src/rules/kinds.ts";

/** Lowest first. A layer may import from itself and from those before it. */
const LAYERS = [
  ["rules", "limits.ts"],
  ["client", "database", "settings.ts"],
  ["core"],
  ["kinds"],
  ["leagues"],
  ["games"],
  ["events"],
  ["transfer", "live"],
  ["graphql", "rest"],
  ["http"],
  ["local", "lambda"],
  ["cli"],
  ["cli.ts"],
];

/** These work for whatever games `src/kinds/index.ts` lists. */
const NAME_NO_GAME = [
  "core",
  "leagues",
  "games",
  "events",
  "transfer",
  "live",
  "graphql",
  "rest",
  "http",
];
const GAME_NAME = new RegExp(
  Object.keys(engines)
    .map((kind) => `\\b${kind}|${capitalized(kind.toLowerCase())}|\\b${kind.toLowerCase()}`)
    .join("|"),
);

/** All that `rollbook/client` may import from elsewhere, so that no server code reaches a browser. */
const FOR_THE_CLIENT = [
  "src/rules/index.ts",
  "src/rules/names.ts",
  "@preact/signals-core",
  "graphql-ws/client",
];

const partOf = (file: string): string => file.split("/")[1] ?? "";
const heightOf = (file: string): number =>
  LAYERS.findIndex((layer) => layer.includes(partOf(file)));

function faultIn(file: string, imported: string): string | undefined {
  const isOurs = imported.startsWith("src/");
  if (isOurs && partOf(imported) === partOf(file)) return undefined;
  if (partOf(file) === "rules") return "the rules import nothing but each other";
  if (partOf(file) === "client") {
    const isForNode = file === "src/client/node.ts" && imported === "ws";
    return isForNode || FOR_THE_CLIENT.includes(imported)
      ? undefined
      : "the client runs in browsers";
  }
  if (isOurs && partOf(imported) === "client") return "the server does not use its own client";
  if (isOurs && heightOf(imported) >= heightOf(file)) return "it is not in a lower layer";
  return undefined;
}

function importsOf(file: string): string[] {
  const specifiers = readFileSync(file, "utf8").matchAll(
    /\b(?:from |import |import\()"([^"]+)"[;) ]/g,
  );
  return [...specifiers].map(([, name = ""]) =>
    name.startsWith(".") ? posix.join(file, "..", name) : name,
  );
}

const files = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".ts") && !file.includes("generated"))
  .map((file) => `src/${file.replaceAll(sep, "/")}`);

const faults = files.flatMap((file) => {
  if (heightOf(file) < 0) return `${file} is in no layer.`;
  const [game] =
    (NAME_NO_GAME.includes(partOf(file)) && GAME_NAME.exec(readFileSync(file, "utf8"))) || [];
  if (game)
    return `${file} names ${game}. Move what is that game's own to its folder in src/kinds.`;
  return importsOf(file).flatMap((imported) => {
    const fault = faultIn(file, imported);
    return fault ? `${file} may not import ${imported}: ${fault}.` : [];
  });
});

console.log(faults.join("\n") || `Imports point down in all ${files.length} files.`);
if (faults.length > 0) process.exitCode = 1;
