import { ApolloServer } from "@apollo/server";
import { PrismaPg } from "@prisma/adapter-pg";
import { type Board, hashOf, POOL, play, type Roll, typeDefs } from "./game.ts";
import { Prisma, PrismaClient } from "./generated/client.ts";

interface Caller {
  leagueId: string;
}

const prisma = new PrismaClient({ adapter: new PrismaPg(POOL) });

export async function authenticate(authorization: string | undefined): Promise<Caller> {
  return prisma.key.findUniqueOrThrow({ where: { hash: hashOf(authorization), revokedAt: null } });
}

async function roll({ leagueId }: Caller, { gameId, dice, idempotencyKey }: Roll): Promise<Board> {
  const where = { id: gameId, leagueId };
  try {
    return await prisma.$transaction(async (transaction) => {
      const game = await transaction.game.findUniqueOrThrow({ where });
      const board = play(game.board as Board, dice);
      const { version } = board;
      await transaction.move.create({ data: { gameId, number: version, dice, idempotencyKey } });
      await transaction.game.update({ where, data: { version, board } });
      return board;
    });
  } catch (error) {
    if (!(error instanceof Prisma.PrismaClientKnownRequestError && error.code === "P2002")) {
      throw error;
    }
    // Looking for an earlier attempt only now saves every other roll a query.
    const earlier = await prisma.move.findFirstOrThrow({
      where: { gameId, idempotencyKey },
      include: { game: true },
    });
    return earlier.game.board as Board;
  }
}

export const apollo = new ApolloServer<Caller>({
  typeDefs,
  resolvers: {
    Mutation: {
      roll: async (_root, { input }, caller) => ({ scoreboard: await roll(caller, input) }),
    },
  },
});
