// Stands in for Lambda's runtime: loads the handler that it is named, and invokes it for each message.
import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [file, name] = process.argv[2].split(".");
const loading = import(pathToFileURL(resolve(`${file}.mjs`)));

process.on("disconnect", () => process.exit());
process.on("message", async ({ id, event }) => {
  try {
    const handler = (await loading)[name];
    process.send({ id, result: await handler(event, { awsRequestId: randomUUID() }) });
  } catch (error) {
    process.send({ id, error: error.message });
  }
});
