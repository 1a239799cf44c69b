import { hash } from "node:crypto";
import type { StoredGame } from "../kinds/common/stored-game.ts";
import { kinds } from "../kinds/index.ts";
import type { Kind } from "../rules/kinds.ts";
import { Scorebook } from "../rules/scorebook.ts";
import type { Subscription } from "./subscriber.ts";

// A topic's revision changes whenever there is something to send. A subscriber's `sentRevision` is
// the one that she has seen. After a slash it may hold more: her table's revision, or her cursor.

/** SQL for the revision of a topic whose row is `t`. */
export const REVISION_OF = {
  game: `t.version || ' ' || (SELECT revision FROM "League" WHERE id = t."leagueId")`,
  league: `(SELECT max(number) FROM "Change" WHERE "leagueId" = t.id)::text`,
};

/** Changes after a move, and whenever the game reads differently without one, as after a rename. */
export function gameRevision(game: StoredGame, onlyTable?: number): string {
  const whole = `${game.snapshot.version} ${game.revision}`;
  return onlyTable === undefined ? whole : `${whole}/${tableRevision(game, onlyTable)}`;
}

/** Changes when the table does, or the game's status, or a player, or news such as the bell. */
function tableRevision<K extends Kind>(game: StoredGame<K>, table: number): string {
  const { setup, snapshot, status } = Scorebook.resume(game.setup, game.snapshot);
  const { newsFor } = kinds[setup.kind as K];
  // Once the game is over, a correction at any table can change who won.
  const tableVersions = status === "IN_PROGRESS" ? snapshot.tableVersions : undefined;
  const changedAt = tableVersions ? tableVersions[table - 1] : snapshot.version;
  const news = newsFor?.(snapshot.state, setup, table);
  return hash("sha1", JSON.stringify([game.revision, changedAt, status, news]));
}

/** Without the `number` of the last change that she was sent, a subscriber is sent more from `cursor`. */
export function leagueRevision(cursor: string, number?: number): string {
  return `${number ?? ""}/${cursor}`;
}

export function cursorOf({ topic, sentRevision }: Subscription): string | undefined {
  return topic.kind === "league" ? sentRevision.split("/")[1] : undefined;
}

export function hasSeen({ sentRevision }: Subscription, revision?: string | null): boolean {
  return sentRevision.split("/")[0] === revision;
}

export function isSameTable(seen: string, other: string): boolean {
  return seen.split("/")[1] === other.split("/")[1];
}
