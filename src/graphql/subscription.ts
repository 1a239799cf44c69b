import { type GraphQLFieldConfig, GraphQLObjectType } from "graphql";
import type { Context, Topic } from "../core/context.ts";
import { forwards } from "../core/paging.ts";
import { GameId, LeagueId, object } from "../core/types.ts";
import { getGame } from "../games/game.ts";
import { loadGame } from "../games/stored-game.ts";
import type { StoredGame } from "../kinds/common/stored-game.ts";
import { OnlyTable } from "../kinds/common/view.ts";
import { getLeague, League } from "../leagues/league.ts";
import { leagueChanges, numberAt } from "../live/changes.ts";
import { gameRevision, leagueRevision } from "../live/revisions.ts";
import type { TypeConverter } from "./types.ts";

/** The root value of an execution over a WebSocket. */
export interface Execution {
  /** The cursor that a running `leagueUpdated` has reached. */
  after?: string;
  mostChanges: number;
  /** The subscription's field fills this in. */
  shown?: Shown;
}

/** What one message of a subscription shows. */
export interface Shown {
  topic: Topic;
  /** The subscriber's `sentRevision` once she has the message. */
  revision: string;
  /** A `sentRevision` that has the message sent again. */
  revisionBefore: string;
  onlyTable?: number;
  changeCount?: number;
  hasMore?: boolean;
}

type Field = GraphQLFieldConfig<Execution | undefined, Context>;

function gameUpdated(types: TypeConverter): Field {
  return {
    description:
      "The game as it stands, and again after it changes. Versions may be skipped or repeated: keep the highest.",
    type: types.output(getGame.output),
    args: types.inputFields({
      gameId: GameId,
      onlyTable: OnlyTable.describe(
        "Shows only this table and its players' scorecards. During play it is sent only when they, the bell or the game's status change.",
      ),
    }),
    async resolve(execution, args, context) {
      const onlyTable = args.onlyTable ?? undefined;
      const game = await getGame.call(context, { id: args.gameId, onlyTable });
      if (!execution) return game;
      const revision = gameRevision((await loadGame(context, game.id)) as StoredGame, onlyTable);
      const topic = { kind: "game", id: game.id } as const;
      execution.shown = { topic, revision, revisionBefore: "", onlyTable };
      return game;
    },
  };
}

const LeagueUpdate = object("LeagueUpdate", "One message of `leagueUpdated`.", {
  changes: leagueChanges.output.describe("What has changed since the message before."),
  league: League.describe("The league as it is after those changes, or later."),
});

function leagueUpdated(types: TypeConverter): Field {
  return {
    description:
      "The league at once, and again with each of its `changes`. A change may be repeated, but none is skipped.",
    type: types.output(LeagueUpdate),
    args: types.inputFields({
      leagueId: LeagueId,
      after: forwards.after.describe(
        "The last `endCursor` that you have, to get what came after it. If left out, the changes start now.",
      ),
    }),
    async resolve(execution, args, context) {
      const { id } = await getLeague.call(context, { id: args.leagueId });
      const after: string | undefined = execution?.after ?? args.after ?? undefined;
      const request = after === undefined ? { last: 0 } : { after, first: execution?.mostChanges };
      const changes = await leagueChanges.read(context, { id }, request);
      const endCursor = changes.pageInfo.endCursor as string;
      // What the message shows must be no older than the changes that it counts as sent.
      context.forget();
      const league = await getLeague.call(context, { id });
      if (!execution) return { changes, league };
      execution.shown = {
        topic: { kind: "league", id },
        revision: leagueRevision(endCursor, numberAt(endCursor)),
        revisionBefore: leagueRevision(after ?? endCursor),
        changeCount: changes.nodes.length,
        hasMore: changes.pageInfo.hasNextPage,
      };
      return { changes, league };
    },
  };
}

/** Each update is one execution of the subscription, which reads and authorizes as a query does. */
export function subscriptionType(types: TypeConverter): GraphQLObjectType {
  return new GraphQLObjectType({
    name: "Subscription",
    description: "Live updates, over graphql-ws at `installation.webSocketUrl`.",
    fields: { gameUpdated: gameUpdated(types), leagueUpdated: leagueUpdated(types) },
  });
}
