import Fastify from "fastify";
import mercurius from "mercurius";
import { typeDefs } from "./game.ts";
import { roll } from "./hand-written.ts";

const app = Fastify().register(mercurius, {
  schema: typeDefs,
  jit: 1,
  resolvers: {
    Mutation: {
      roll: async (_root, { input }, { reply }) => ({
        scoreboard: await roll(reply.request.headers.authorization, input),
      }),
    },
  },
});
console.log(await app.listen({ host: "127.0.0.1", port: 0 }));
