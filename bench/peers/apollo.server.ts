// Mercurius's resolver and SQL behind Apollo Server, which shows what the choice of server costs.
import { json } from "node:stream/consumers";
import { ApolloServer, HeaderMap } from "@apollo/server";
import { typeDefs } from "./game.ts";
import { roll } from "./hand-written.ts";
import { listen } from "./listen.ts";

const apollo = new ApolloServer<{ authorization?: string }>({
  typeDefs,
  resolvers: {
    Mutation: {
      roll: async (_root, { input }, { authorization }) => ({
        scoreboard: await roll(authorization, input),
      }),
    },
  },
});
await apollo.start();

listen(async (request, response) => {
  const { authorization, "content-type": contentType = "" } = request.headers;
  const { status, body } = await apollo.executeHTTPGraphQLRequest({
    httpGraphQLRequest: {
      method: "POST",
      headers: new HeaderMap([["content-type", contentType]]),
      search: "",
      body: await json(request),
    },
    context: async () => ({ authorization }),
  });
  response.writeHead(status ?? 200, { "content-type": "application/json" });
  response.end(body.kind === "complete" ? body.string : undefined);
});
