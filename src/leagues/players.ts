import * as z from "zod";
import { authorize, authorizedKey, type LeagueKey, refuseUnknown } from "../core/access.ts";
import { type Context, isId } from "../core/context.ts";
import { quote } from "../core/input.ts";
import { eraseAnswers } from "../core/receipt.ts";
import { ExternalIdChange, Id, Name, Player, PlayerId } from "../core/types.ts";
import { type Commit, write } from "../core/write.ts";
import type { Transaction } from "../database/database.ts";
import { sqlIn } from "../database/database.ts";
import type { Player as PlayerRow } from "../database/generated/client.ts";
import { statement } from "../database/statement.ts";
import { costs } from "../limits.ts";
import { nameKeyOf } from "../rules/names.ts";
import { refuse } from "../rules/refusal.ts";
import { eraseClosedLabels } from "./invitations.ts";
import { mayUpdate } from "./permissions.ts";
import { eraseLinks, moveLinks } from "./player-links.ts";
import { reviseLeague } from "./revision.ts";
import { loadPlayer, presentPlayer, requireFreeExternalIds, requireFreeNames } from "./roster.ts";
import { recountPlayers } from "./totals.ts";

const output = z.strictObject({ player: Player.describe("The player as she now is.") });

/** Instances remember games with their players, so the league's revision must change with a player. */
async function changePlayer(
  context: Context,
  need: LeagueKey["role"],
  id: string,
  commit: Commit<{ player: Player }>,
  change: (transaction: Transaction, player: PlayerRow) => Promise<PlayerRow>,
): Promise<{ player: Player }> {
  const { leagueId } = await authorize(context, need, ["player", id], loadPlayer(context, id));
  const key = await authorizedKey(context, need, leagueId);
  return commit.inLeague(leagueId, async (transaction) => {
    const player =
      (await transaction.player.findUnique({ where: { id } })) ?? refuseUnknown(["player", id]);
    if (!mayUpdate(key, player)) {
      refuse(
        "FORBIDDEN",
        `A scorekeeper can change only a player whom she added in the last 24 hours. Ask the organizer to change ${quote(player.name)}.`,
        { playerId: id },
      );
    }
    // A scorekeeper must not overturn an organizer's change, least of all an erasure.
    if (key.role === "ORGANIZER" && player.addedBy) {
      await transaction.player.update({ where: { id }, data: { addedBy: null, addedAt: null } });
    }
    await reviseLeague(transaction, leagueId);
    return { player: presentPlayer(await change(transaction, player)) };
  });
}

async function update(
  transaction: Transaction,
  { id, leagueId, name: oldName, nameKey: oldKey, externalId: oldId }: PlayerRow,
  { name = oldName, externalId = oldId, ...flags }: Partial<Omit<Player, "id">>,
): Promise<PlayerRow> {
  await requireFreeNames(transaction, leagueId, [name], id);
  if (externalId && externalId !== oldId)
    await requireFreeExternalIds(transaction, leagueId, [externalId]);
  const nameKey = nameKeyOf(name);
  return transaction.player.update({
    where: { id },
    data: {
      name,
      nameKey,
      wasRenamed: nameKey !== oldKey || undefined,
      externalId: externalId || null,
      ...flags,
    },
  });
}

export const updatePlayer = write("updatePlayer", {
  description:
    "Changes a player's name, flags or external id. Needs an organizer's key, or for 24 hours the key that added her.",
  namesPlayers: true,
  input: z.strictObject({
    id: PlayerId,
    name: Name.optional().describe("Her new name, which past games show too."),
    isGuest: Player.shape.isGuest.optional(),
    isArchived: Player.shape.isArchived.optional(),
    externalId: ExternalIdChange.optional(),
  }),
  output,
  run: (context, { id, ...changes }, commit) =>
    changePlayer(context, "SCOREKEEPER", id, commit, (transaction, player) =>
      update(transaction, player, changes),
    ),
});

export const erasePlayer = write("erasePlayer", {
  description:
    "Forgets a player's name and external id for good, and archives her. Her games stay whole. Needs an organizer's key.",
  input: z.strictObject({ id: PlayerId }),
  output,
  run: (context, { id }, commit) =>
    changePlayer(context, "ORGANIZER", id, commit, async (transaction, player) => {
      await eraseAnswers(transaction, { leagueId: player.leagueId, namesPlayers: true });
      await eraseLinks(transaction, id);
      await eraseClosedLabels(transaction, player.leagueId);
      // The place of an event that she hosted is likely her home.
      await transaction.event.updateMany({ where: { hostId: id }, data: { place: null } });
      return update(transaction, player, {
        name: `Former player ${id.slice(-8)}`,
        isArchived: true,
        externalId: null,
      });
    }),
});

// A plan names the winners of roll-offs and of prizes given by hand by their ids. A game that a
// sheet replaced has handed its plan on, so the duplicate may be named in a game of the entry that is kept.
const WITH_NEW_WINNER = `"prizePlan" = replace("prizePlan"::text, $2::text, $3::text)::jsonb`;
const NAMES_DUPLICATE = `strpos("prizePlan"::text, $2::text) > 0`;
const movePrizes = statement(`
  WITH games AS (
    UPDATE "Game" SET ${WITH_NEW_WINNER}
    WHERE "hasOwnPrizes" AND ${NAMES_DUPLICATE}
      AND id IN (SELECT "gameId" FROM "Participant" WHERE "playerId" IN ($2::text::uuid, $3::text::uuid))
  )
  UPDATE "Event" SET ${WITH_NEW_WINNER} WHERE "leagueId" = $1::uuid AND ${NAMES_DUPLICATE}`);

export const mergePlayers = write("mergePlayers", {
  description:
    "Joins two entries for one person, unless they played in the same game. Needs an organizer's key.",
  namesPlayers: true,
  isSlow: true,
  cost: costs.heavyMutation,
  input: z.strictObject({
    id: Id.describe("The entry to keep. It takes the other's external id if it has none."),
    duplicateId: Id.describe("The entry whose games it takes over. This one is deleted."),
  }),
  output,
  run: (context, { id, duplicateId }, commit) =>
    changePlayer(context, "ORGANIZER", id, commit, async (transaction, kept) => {
      if (id === duplicateId)
        refuse("BAD_USER_INPUT", "A player cannot be merged with herself. Name two entries.");
      const where = { id: duplicateId, leagueId: kept.leagueId };
      const duplicate =
        (isId(duplicateId) && (await transaction.player.findUnique({ where }))) ||
        refuseUnknown(["player", duplicateId]);
      const hers = { playerId: duplicateId };
      const together = await transaction.participant.findFirst({
        where: { ...hers, game: { participants: { some: { playerId: id } } } },
      });
      if (together) {
        refuse(
          "CONFLICT",
          `${quote(kept.name)} and that entry played in the same game, so they are two people.`,
          { playerId: duplicateId, gameId: together.gameId },
        );
      }
      await transaction.event.updateMany({ where: { hostId: duplicateId }, data: { hostId: id } });
      await moveLinks(transaction, duplicateId, id);
      await movePrizes(sqlIn(transaction), kept.leagueId, duplicateId, id);
      await transaction.participant.updateMany({ where: hers, data: { playerId: id } });
      await transaction.result.updateMany({ where: hers, data: { playerId: id } });
      await transaction.player.delete({ where: { id: duplicateId } });
      await recountPlayers(transaction, kept.leagueId, [id]);
      const externalId = kept.externalId ?? duplicate.externalId;
      return transaction.player.update({ where: { id }, data: { wasRenamed: true, externalId } });
    }),
});
