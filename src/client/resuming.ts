// What each subscription needs so that its listener misses nothing, and never goes back in time.

import type { Tree } from "./document.ts";
import type { Subscription } from "./generated/schema.ts";

interface Progress {
  /** What to subscribe to. It is asked for at each connection. */
  tree(): Tree;
  /** Notes an update, and says whether to pass it on. */
  advance(update: never): boolean;
}

/** Each update is the whole game, and on Lambda an older one can come late. */
function followGame(tree: Tree): Progress {
  let latest = -1;
  return {
    tree: () => ({ ...tree, version: true }),
    advance({ version }: { version: number }) {
      latest = Math.max(latest, version);
      return version === latest;
    },
  };
}

interface Changes {
  nodes: { number: number }[];
  pageInfo: { endCursor: string };
}

/** Each update brings the changes since the last, and on Lambda one can come twice. */
function followLeague(tree: Tree): Progress {
  const given = tree.changes as { nodes?: Tree; pageInfo?: Tree } | undefined;
  const changes = {
    ...given,
    nodes: { ...given?.nodes, number: true },
    pageInfo: { ...given?.pageInfo, endCursor: true },
  };
  /** Where an update has the changes that the listener selected, perhaps under an alias. */
  const wanted = Object.keys(tree)
    .filter((key) => tree[key] && /(^|: )changes$/.test(key))
    .map((key) => key.replace(/:.*/, ""));
  let cursor: { after: string } | undefined;
  let latest = -1;
  return {
    tree() {
      if (!cursor) latest = -1;
      return { ...tree, $: { ...tree.$, ...cursor }, changes };
    },
    advance(update: { changes: Changes; [alias: string]: object }) {
      const { nodes, pageInfo } = update.changes;
      const repeats = nodes.filter(({ number }) => number <= latest).length;
      const last = nodes.at(-1)?.number ?? latest;
      // A repeat of the latest is passed on without its changes, as it may bring a newer league.
      if (last < latest) return false;
      latest = last;
      for (const name of new Set(["changes", ...wanted])) {
        for (const list of Object.values(update[name] ?? {})) {
          if (Array.isArray(list)) list.splice(0, repeats);
        }
      }
      // A listener that wants only the league as it stands has no backlog to catch up on.
      if (wanted.length > 0) cursor = { after: pageInfo.endCursor };
      return true;
    },
  };
}

export const followers: Record<
  Exclude<keyof Subscription, "__typename">,
  (tree: Tree) => Progress
> = { gameUpdated: followGame, leagueUpdated: followLeague };
