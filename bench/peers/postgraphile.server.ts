import pg from "pg";
import { postgraphile } from "postgraphile";
import { hashOf, POOL } from "./game.ts";
import { listen } from "./listen.ts";

// The options that PostGraphile's manual recommends for production, where they apply.
const handler = postgraphile(new pg.Pool(POOL), "api", {
  disableQueryLog: true,
  dynamicJson: true,
  ignoreRBAC: false,
  legacyRelations: "omit",
  setofFunctionsContainNulls: false,
  pgSettings: ({ headers }) => ({ "request.key_hash": hashOf(headers.authorization) }),
});
await handler.getGraphQLSchema();
listen(handler);
