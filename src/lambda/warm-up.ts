import { setFlagsFromString } from "node:v8";
import { lockLeagueIfFound } from "../core/league-lock.ts";
import type { Database } from "../database/database.ts";
import type { App } from "../http/app.ts";

// Prisma plans its queries in WebAssembly. Left alone, V8 compiles each function of it on first use,
// and soon optimizes them on other threads. All of that would come out of the first request's time.
const COMPILE_AT_ONCE_AND_OPTIMIZE_LATE =
  "--no-wasm-lazy-compilation --wasm-tiering-budget=1000000000";

const QUERY = `query ($id: ID!, $mayConnect: Boolean!) {
  ... on Query { __typename league(id: $id) @include(if: $mayConnect) { name } }
}`;
const NO_LEAGUE = "00000000-0000-0000-0000-000000000000";

/**
 * Answers a throw-away request while the function initializes, and so has a whole processor. The
 * first real request has only a share of one, and finds Apollo and Prisma loaded and compiled.
 */
export async function warmUp(app: App, database: Database, mayConnect: boolean): Promise<void> {
  setFlagsFromString(COMPILE_AT_ONCE_AND_OPTIMIZE_LATE);
  if (!mayConnect) await database.loadPrisma();
  await app({
    method: "POST",
    origin: "https://localhost",
    path: "/graphql",
    query: "",
    headers: { "content-type": "application/json" },
    body: Buffer.from(JSON.stringify({ query: QUERY, variables: { id: NO_LEAGUE, mayConnect } })),
    clientAddress: "localhost",
    requestId: "warm-up",
  });
  if (mayConnect) await beginChange(database);
}

/** Takes the first steps of a write, in a league that does not exist. They load more of Prisma than a read does. */
async function beginChange({ prisma }: Database): Promise<void> {
  await prisma.$transaction(async (transaction) => {
    await lockLeagueIfFound(transaction, NO_LEAGUE);
    await transaction.player.findMany({ where: { leagueId: NO_LEAGUE, id: { in: [NO_LEAGUE] } } });
  });
}
