import { authorizedKey } from "../core/access.ts";
import { batchedById } from "../core/context.ts";
import { Flag, NoInput, object, Player, Role, Text } from "../core/types.ts";
import { relation } from "../core/use-case.ts";
import { type Column, column, statement } from "../database/statement.ts";
import { type OfGame, stored } from "../kinds/common/stored-game.ts";
import { loadKey } from "../leagues/keys.ts";
import { presentPlayer, requirePlayer } from "../leagues/roster.ts";

const Scorekeeper = object("Scorekeeper", "Who keeps a game's score.", {
  isYou: Flag.describe("Whether it is the caller."),
  role: Role,
  label: Text.nullable().describe("Her key's label. It is null unless an organizer asks."),
  player: Player.nullable().describe(
    "The player that she is, if she signed in and is linked to one.",
  ),
});

// Moving an event gives its heats a new date, which is a move of the organizer's and no part of play.
const selectStarts = statement(
  `SELECT id, coalesce("startedBy", (
     SELECT "keyId" FROM "Move" WHERE "gameId" = g.id AND move->>'kind' <> 'CORRECT_DATE'
     ORDER BY number LIMIT 1
   )) AS "keyId" FROM "Game" g WHERE id = ANY($1::uuid[])`,
  { id: column.text, keyId: column.text as Column<string | null> },
);

const loadStart = batchedById((context, ids) => selectStarts(context.database.sql, ids));

export const gameScorekeeper = relation({
  description:
    "Who started it or, in a drawn heat, made its first move; null in an imported game, and for a member who has left. Needs one of the league's keys.",
  input: NoInput,
  output: Scorekeeper.nullable(),
  async run(context, { [stored]: game }: OfGame) {
    const caller = await authorizedKey(context, "VIEWER", game.leagueId);
    const keyId = (await loadStart(context, game.id))?.keyId;
    const key = keyId && (await loadKey(context, keyId));
    if (!key) return null;
    const label = caller.role === "ORGANIZER" ? key.label : null;
    const player = key.playerId ? presentPlayer(await requirePlayer(context, key.playerId)) : null;
    return { isYou: key.id === caller.id, role: key.role, label, player };
  },
});
