import { execFileSync } from "node:child_process";
import { parse, TypeInfo, visit, visitWithTypeInfo } from "graphql";
import { schema as served } from "../../src/graphql/schema.ts";
import type { Request } from "../harness/http.ts";
import { type Route, schema } from "./contract.ts";

/** Notes what is timed, in order to name whatever Rollbook offers that is not. */
export class Coverage {
  readonly #routes: Route[];
  readonly #untimed: Set<string>;

  constructor(routes: Route[]) {
    this.#routes = routes;
    this.#untimed = new Set([...fields(), ...routes.map(nameOf), ...commands()]);
  }

  get untimed(): string[] {
    return [...this.#untimed];
  }

  note(name: string): void {
    this.#untimed.delete(name);
  }

  noteRequest({ method, path, body = "" }: Request): void {
    const pattern = path.replace(/\?.*/, "").replace(/[0-9a-f-]{36}/, "{id}");
    const route = this.#routes.find((route) => route.method === method && route.path === pattern);
    if (route) this.note(nameOf(route));
    if (path !== "/graphql") return;
    const types = new TypeInfo(schema);
    const Field = (): void => this.note(`${types.getParentType()}.${types.getFieldDef()?.name}`);
    visit(parse(JSON.parse(body).query), visitWithTypeInfo(types, { Field }));
  }
}

function nameOf({ method, path }: Route): string {
  return `${method} ${path}`;
}

/** The fields that run a use case or a relation: an interface's once, and not the edges of every page. */
function fields(): string[] {
  return Object.values(served.getTypeMap()).flatMap((type) => {
    if (!("getInterfaces" in type) || type.name.startsWith("__")) return [];
    const inherited = type.getInterfaces().flatMap((parent) => Object.keys(parent.getFields()));
    return Object.values(type.getFields())
      .filter(
        ({ name, extensions }) =>
          "cost" in extensions && name !== "edges" && !inherited.includes(name),
      )
      .map(({ name }) => `${type.name}.${name}`);
  });
}

function commands(): string[] {
  const help = execFileSync(process.execPath, ["dist/cli.js", "--help"], { encoding: "utf8" });
  const names = help.split("Commands:")[1]?.match(/(?<=^ {2})\w+/gm) ?? [];
  return names.filter((name) => name !== "help").map((name) => `rollbook ${name}`);
}
