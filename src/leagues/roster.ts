import * as z from "zod";
import { authorize, authorizedKey, authorizeLeague, refuseUnknown } from "../core/access.ts";
import type { Context } from "../core/context.ts";
import { batchedById } from "../core/context.ts";
import { quote } from "../core/input.ts";
import { forwards, pageById, pageOf } from "../core/paging.ts";
import { inParts } from "../core/plain.ts";
import { ExternalId, Flag, LeagueId, Name, Player, PlayerId } from "../core/types.ts";
import { relation, useCase } from "../core/use-case.ts";
import { write } from "../core/write.ts";
import type { Transaction } from "../database/database.ts";
import type { Player as PlayerRow } from "../database/generated/client.ts";
import { jsonObject } from "../database/statement.ts";
import { costs, limits } from "../limits.ts";
import { nameKeyOf } from "../rules/names.ts";
import { refuse } from "../rules/refusal.ts";
import type { League } from "./league.ts";

export function presentPlayer({ id, name, isGuest, isArchived, externalId }: Player): Player {
  return { id, name, isGuest, isArchived, externalId };
}

/** The same, for SQL in which the player is `p`. */
export const PLAYER_JSON = jsonObject<Player>({
  id: "p.id",
  name: "p.name",
  isGuest: 'p."isGuest"',
  isArchived: 'p."isArchived"',
  externalId: 'p."externalId"',
});

export const loadPlayer = batchedById((context, ids) =>
  context.database.prisma.player.findMany({ where: { id: { in: ids } } }),
);

export async function requirePlayer(context: Context, id: string): Promise<PlayerRow> {
  return (await loadPlayer(context, id)) ?? refuseUnknown(["player", id]);
}

// Prisma needs much time and memory for a long list of values.
const PLAYERS_AT_A_TIME = 500;

export async function requireFreeNames(
  transaction: Transaction,
  leagueId: string,
  names: readonly string[],
  exceptPlayerId?: string,
): Promise<void> {
  const found = await transaction.player.findMany({
    where: { leagueId, nameKey: { in: names.map(nameKeyOf) }, id: { not: exceptPlayerId } },
  });
  const taken = new Map<string, { name: string; id?: string }>(
    found.map((player) => [player.nameKey, player]),
  );
  for (const name of names) {
    const namesake = taken.get(nameKeyOf(name));
    if (namesake) {
      refuse(
        "NAME_TAKEN",
        `${quote(name)} is the same name as ${quote(namesake.name)}. Use that player, or add an initial.`,
        { playerId: namesake.id },
      );
    }
    taken.set(nameKeyOf(name), { name });
  }
}

export async function requireFreeExternalIds(
  transaction: Transaction,
  leagueId: string,
  externalIds: readonly string[],
): Promise<void> {
  if (externalIds.length === 0) return;
  const repeated = externalIds.find((one, index) => externalIds.indexOf(one) < index);
  if (repeated) {
    refuse("BAD_USER_INPUT", `The external id ${quote(repeated)} is given twice. Give each once.`);
  }
  const holder = await transaction.player.findFirst({
    where: { leagueId, externalId: { in: [...externalIds] } },
  });
  if (!holder) return;
  refuse(
    "CONFLICT",
    `${quote(holder.name)} has the external id ${quote(holder.externalId)}. Use that player, or another id.`,
    { playerId: holder.id },
  );
}

/** Adds all of the players or none. The caller holds the league's lock. */
export async function storePlayers(
  transaction: Transaction,
  leagueId: string,
  players: readonly (Partial<PlayerRow> & { name: string })[],
): Promise<Player[]> {
  const limit = limits.playersInLeague;
  if ((await transaction.player.count({ where: { leagueId } })) + players.length > limit) {
    refuse("LIMIT_EXCEEDED", `A league holds at most ${limit} players.`, { limit });
  }
  const stored: Player[] = [];
  for await (const part of inParts(players, PLAYERS_AT_A_TIME)) {
    await requireFreeExternalIds(
      transaction,
      leagueId,
      part.flatMap(({ externalId }) => externalId ?? []),
    );
    await requireFreeNames(
      transaction,
      leagueId,
      part.map(({ name }) => name),
    );
    const data = part.map((player) => ({ ...player, leagueId, nameKey: nameKeyOf(player.name) }));
    stored.push(...(await transaction.player.createManyAndReturn({ data })).map(presentPlayer));
  }
  return stored;
}

export const addPlayers = write("addPlayers", {
  description: "Adds players to the roster: all of them, or none. Needs a scorekeeper's key.",
  namesPlayers: true,
  cost: costs.heavyMutation,
  input: z.strictObject({
    leagueId: LeagueId,
    names: z
      .array(Name)
      .min(1)
      .max(limits.namesInRequest)
      .describe("Names that the league does not have yet."),
    asGuests: Flag.optional().describe("Marks them as guests, whom standings can leave out."),
    externalIds: z
      .array(ExternalId)
      .max(limits.namesInRequest)
      .optional()
      .describe("Their ids in your own system: one for each name, in the same order."),
  }),
  example: { names: ["Ann", "Bea"] },
  output: z.strictObject({
    players: z.array(Player).describe("The new players, in the order given."),
  }),
  async run(context, { leagueId, names, asGuests, externalIds }, commit) {
    const key = await authorizedKey(context, "SCOREKEEPER", leagueId);
    if (externalIds && externalIds.length !== names.length) {
      refuse(
        "BAD_USER_INPUT",
        `\`externalIds\` lists ${externalIds.length}, and \`names\` ${names.length}. Give one id for each name.`,
        { field: "externalIds" },
      );
    }
    const shared = { isGuest: asGuests, addedBy: key.id, addedAt: new Date() };
    const players = names.map((name, index) => ({
      ...shared,
      name,
      externalId: externalIds?.[index],
    }));
    return commit.inLeague(leagueId, async (transaction) => ({
      players: await storePlayers(transaction, leagueId, players),
    }));
  },
});

export const getPlayer = useCase({
  description: "One player.",
  input: z.strictObject({ id: PlayerId }),
  output: Player,
  run: async (context, { id }) =>
    presentPlayer(await authorize(context, "PUBLIC", ["player", id], loadPlayer(context, id))),
});

export const playerByExternalId = relation({
  description: "The player with this external id, archived or not; null if none has it.",
  input: z.strictObject({ externalId: ExternalId.describe("Her id in your own system.") }),
  output: Player.nullable(),
  async run(context, { id: leagueId }: League, { externalId }) {
    await authorizeLeague(context, "PUBLIC", leagueId);
    const { player } = context.database.prisma;
    const found = await player.findFirst({ where: { leagueId, externalId } });
    return found && presentPlayer(found);
  },
});

export const leaguePlayers = relation({
  description: "The roster, in the order that players were added.",
  input: z.strictObject({
    includeArchived: Flag.optional().describe("Also list archived players."),
    ...forwards,
  }),
  output: pageOf(Player),
  async run(context, { id: leagueId }: League, { includeArchived, ...page }) {
    await authorizeLeague(context, "PUBLIC", leagueId);
    const where = { leagueId, isArchived: includeArchived ? undefined : false };
    const { player } = context.database.prisma;
    return pageById(
      page,
      (query) => player.findMany({ ...query, where: { ...query.where, ...where } }),
      presentPlayer,
    );
  },
});
