import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "@jest/globals";
import {
  buildClientSchema,
  getIntrospectionQuery,
  lexicographicSortSchema,
  printSchema,
  validateSchema,
} from "graphql";
import { useRollbook } from "../support/rollbook.ts";

const rollbook = useRollbook();
const served = {};

beforeAll(async () => {
  served.introspection = await rollbook.as().graphql(getIntrospectionQuery());
});

test("schema.graphql is the schema that is served; `npm run schema` rewrites it", () => {
  const printed = printSchema(lexicographicSortSchema(buildClientSchema(served.introspection)));
  expect(readFileSync("schema.graphql", "utf8")).toBe(`${printed}\n`);
});

test("the schema is valid", () => {
  expect(validateSchema(buildClientSchema(served.introspection))).toEqual([]);
});

test("every type, field, argument and value has a description", () => {
  const undescribed = (entry, path) => {
    const members = ["fields", "inputFields", "enumValues", "args"].flatMap(
      (list) => entry[list] ?? [],
    );
    return [
      ...(entry.description ? [] : [path]),
      ...members.flatMap((member) => undescribed(member, `${path}.${member.name}`)),
    ];
  };
  const ours = served.introspection.__schema.types.filter(({ name }) => !name.startsWith("__"));
  expect(ours.flatMap((type) => undescribed(type, type.name))).toEqual([]);
});
