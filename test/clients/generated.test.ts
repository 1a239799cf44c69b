import { join } from "node:path";
import { expect, test } from "@jest/globals";
import { ROOT } from "../support/process.ts";
import { OPERATOR_KEY, useRollbook } from "../support/rollbook.ts";
import { Project } from "./project.ts";

const rollbook = useRollbook();

test("a client generated from the OpenAPI document is well typed, and plays a game", async () => {
  const project = new Project();
  project.write("openapi.json", JSON.stringify(await rollbook.as().get("/openapi.json")));
  await project.node([
    join(ROOT, "node_modules/swagger-typescript-api/dist/cli.mjs"),
    ...["generate", "--path", "openapi.json", "--module-name-first-tag", "--enum-style", "union"],
  ]);
  await project.compile("generated.ts", "--module", "nodenext");
  const env = { ROLLBOOK_URL: rollbook.url, ROLLBOOK_KEY: OPERATOR_KEY };
  expect(await project.node(["generated.js"], env)).toBe(
    "422 WRONG_DICE_COUNT\nAnn 10000\nOVER null 10000,600\n1 Ann,2 Bea\n",
  );
});
