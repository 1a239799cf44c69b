#!/usr/bin/env node
import { Command } from "commander";
import manifest from "../package.json" with { type: "json" };

// graphql-js reads this as it loads, and otherwise checks every value for a second copy of itself.
process.env.NODE_ENV ??= "production";

const program = new Command("rollbook").description(manifest.description).version(manifest.version);

program
  .command("serve")
  .description("serve the API and the scorekeeper page")
  .option("--lan", "let phones on the same Wi-Fi join")
  .action(async (options) => (await import("./cli/serve.ts")).serve(options));

program
  .command("demo")
  .description("play a sample league through the API, and print its score sheets and standings")
  .action(async () => (await import("./cli/demo/index.ts")).demo());

program
  .command("export <file>")
  .description("write a whole league, without its keys, to a file")
  .option("--league <id>", "which league, if there are several")
  .option("--url <url>", "ask a running server, with the organizer's key in ROLLBOOK_KEY")
  .action(async (file, options) =>
    (await import("./cli/transfer/export.ts")).exportToFile(file, options),
  );

program
  .command("import <file>")
  .description("bring in an exported league, and print its new organizer key")
  .option("--restart", "first delete an unfinished import of the same league")
  .option("--url <url>", "send it to a running server, with the key in ROLLBOOK_OPERATOR_KEY")
  .action(async (file, options) =>
    (await import("./cli/transfer/import.ts")).importFromFile(file, options),
  );

program
  .command("verify")
  .description("replay every move log, and report whatever is stored otherwise")
  .option("--league <id>", "only this league")
  .option("--rebuild", "mend what differs, except where the log does not replay")
  .option("--url <url>", "ask a running server, with the organizer's key in ROLLBOOK_KEY")
  .action(async (options) => (await import("./cli/transfer/verify.ts")).verifyLeagues(options));

try {
  await program.parseAsync();
} catch (error) {
  console.error(`rollbook: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
