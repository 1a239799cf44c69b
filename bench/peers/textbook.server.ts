import { startStandaloneServer } from "@apollo/server/standalone";
import { apollo, authenticate } from "./textbook.ts";

const { url } = await startStandaloneServer(apollo, {
  listen: { host: "127.0.0.1", port: 0 },
  context: ({ req }) => authenticate(req.headers.authorization),
});
console.log(url);
