// Stands in for Lambda's runtime: loads the module that is named, and invokes it when asked.
import { pathToFileURL } from "node:url";
import { answerWith } from "./answer.ts";

export interface Invocation {
  statusCode: number;
  body: string;
  megabytes: number;
}

const { handler } = await import(pathToFileURL(process.argv[2] ?? "").href);

answerWith(async (event): Promise<Invocation> => {
  const { statusCode, body } = await handler(event, {});
  return { statusCode, body, megabytes: process.memoryUsage.rss() / 2 ** 20 };
});
