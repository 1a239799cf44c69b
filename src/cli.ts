#!/usr/bin/env node
import { Command } from "commander";
import { demo } from "./cli/demo/index.ts";
import { serve } from "./cli/serve.ts";
import { exportToFile } from "./cli/transfer/export.ts";
import { importFromFile } from "./cli/transfer/import.ts";
import { verifyLeagues } from "./cli/transfer/verify.ts";
import { description, version } from "./core/installation.ts";

const program = new Command("rollbook").description(description).version(version);

program
  .command("serve")
  .description("serve the API and the scorekeeper page")
  .option("--lan", "let phones on the same Wi-Fi join")
  .action(serve);

program
  .command("demo")
  .description("play a sample league through the API, and print its score sheets and standings")
  .action(demo);

program
  .command("export <file>")
  .description("write a whole league, without its keys, to a file")
  .option("--league <id>", "which league, if there are several")
  .option("--url <url>", "ask a running server, with the organizer's key in ROLLBOOK_KEY")
  .action(exportToFile);

program
  .command("import <file>")
  .description("bring in an exported league, and print its new organizer key")
  .option("--restart", "first delete an unfinished import of the same league")
  .option("--url <url>", "send it to a running server, with the key in ROLLBOOK_OPERATOR_KEY")
  .action(importFromFile);

program
  .command("verify")
  .description("replay every move log, and report whatever is stored otherwise")
  .option("--league <id>", "only this league")
  .option("--rebuild", "mend what differs, except where the log does not replay")
  .option("--url <url>", "ask a running server, with the organizer's key in ROLLBOOK_KEY")
  .action(verifyLeagues);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`rollbook: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
