#!/usr/bin/env node
import { Command } from "commander";
import { demo } from "./cli/demo/index.ts";
import { serve } from "./cli/serve.ts";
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

try {
  await program.parseAsync();
} catch (error) {
  console.error(`rollbook: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
