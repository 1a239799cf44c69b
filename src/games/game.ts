import * as z from "zod";
import { authorize, refuseUnknown } from "../core/access.ts";
import type { Context } from "../core/context.ts";
import { GameId, Id, Json, NoInput, named, object, type View } from "../core/types.ts";
import { relation, useCase } from "../core/use-case.ts";
import type { Kind } from "../rules/kinds.ts";
import { refuse } from "../rules/refusal.ts";
import { BuncoGame, presentBuncoGame } from "./bunco-game.ts";
import { FarkleGame, presentFarkleGame } from "./farkle-game.ts";
import { loadGame, type OfGame, type StoredGame, stored } from "./stored-game.ts";

export const Game = named(
  "Game",
  "A game of either kind.",
  z.discriminatedUnion("kind", [BuncoGame, FarkleGame]),
);
export type Game = View<typeof Game>;

function isKind<K extends Kind>(game: StoredGame, kind: K): game is StoredGame & StoredGame<K> {
  return game.setup.kind === kind;
}

export function presentGame(game: StoredGame): Game {
  return isKind(game, "BUNCO")
    ? presentBuncoGame(game)
    : presentFarkleGame(game as StoredGame<"FARKLE">);
}

/** A game that something the caller may read points to. */
export async function followToGame(context: Context, id: string): Promise<Game> {
  return presentGame((await loadGame(context, id)) ?? refuseUnknown(["game", id]));
}

export const getGame = useCase({
  description: "A game as it stands.",
  input: z.strictObject({ id: GameId }),
  output: Game,
  run: async (context, { id }) =>
    presentGame(await authorize(context, "PUBLIC", ["game", id], loadGame(context, id))),
});

export function getGameOfKind(kind: Kind): typeof getGame {
  return {
    ...getGame,
    async call(context, input) {
      const game = await getGame.call(context, input);
      if (game.kind === kind) return game;
      refuse("NOT_FOUND", `Only a ${kind} game has this, and game ${game.id} is ${game.kind}.`);
    },
  };
}

export const gameScorebook = relation({
  description: "What `rollbook/rules` needs to score on from this version, offline.",
  input: NoInput,
  output: object("Scorebook", "The arguments of `Scorebook.resume`, and the players by number.", {
    setup: Json.describe("The rules and how the game began. Pass it on unread."),
    snapshot: Json.describe("The state at this version. Pass it on unread."),
    playerIds: z.array(Id).describe("The engine's player 0, player 1, and so on."),
  }),
  async run(_, { [stored]: { setup, snapshot, players } }: OfGame) {
    return { setup, snapshot, playerIds: players.map(({ id }) => id) };
  },
});
