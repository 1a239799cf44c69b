import { expect, test } from "@jest/globals";
import { useRollbook } from "../support/rollbook.ts";
import { outcomeOf } from "./world.ts";

const rollbook = useRollbook({ rateLimit: 1 });

test("a key that outruns its rate is told when to retry, and other keys go on", async () => {
  const ask = (client) => outcomeOf(client.fetch("GET", "/v1/installation"));
  const answers = await Promise.all(Array.from({ length: 20 }, () => ask(rollbook.operator)));
  expect(answers.filter(({ code }) => code === "OK").length).toBeGreaterThanOrEqual(2);
  const refused = answers.find(({ code }) => code === "RATE_LIMITED");
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "1"]);
  expect((await ask(rollbook.as())).code).toBe("OK");
});
