import { capitalized, mapValues } from "../core/plain.ts";
import { choice } from "../core/types.ts";
import type { Kind } from "../rules/kinds.ts";
import { type Move, mayAdmit } from "../rules/moves.ts";
import { bunco } from "./bunco/index.ts";
import type { Figure } from "./common/figures.ts";
import { commonMoves, type MoveDeclaration } from "./common/moves.ts";
import type { Setting } from "./common/setting.ts";
import { GAME_KIND } from "./common/view.ts";
import { farkle } from "./farkle/index.ts";
import type { GameModule } from "./kind.ts";

/** The one list of games. Everything below is gathered from it. */
export const kinds: { [K in Kind]: GameModule<K> } = { BUNCO: bunco, FARKLE: farkle };

export const allKinds = Object.values(kinds);

export const GameKind = choice(
  GAME_KIND.name,
  GAME_KIND.description,
  mapValues(kinds, ({ description }) => description),
);

export const moveDeclarations: Record<Move["kind"], MoveDeclaration> = Object.assign(
  {},
  commonMoves,
  ...allKinds.map(({ moves }) => moves),
);

/** A game's count of these also tells an instance whether the players that it remembers still hold. */
export function isAdjustment({ kind }: Pick<Move, "kind">): boolean {
  return moveDeclarations[kind].isAdjustment === true || mayAdmit(kind);
}

export const allSettings: Setting[] = allKinds.flatMap(({ rules, prizePlan }) =>
  prizePlan ? [rules, prizePlan] : [rules],
);

/** With the query's name, and the route's path. */
export const allCalculators = allKinds.flatMap(({ name: game, calculators = {} }) =>
  Object.entries(calculators).map(([name, useCase]) => ({
    name: `${game.toLowerCase()}${capitalized(name)}`,
    path: `${game.toLowerCase()}/${name}`,
    useCase,
  })),
);

/** A figure, with its column's name and its game. */
export type NamedFigure = Figure & { name: string; kind: Kind };

export const figuresOf: Record<Kind, NamedFigure[]> = mapValues(kinds, ({ figures }, kind) =>
  Object.entries<Figure>(figures).map(([name, figure]) => ({ ...figure, name, kind })),
);

export const allFigures = Object.values(figuresOf).flat();

/** Games can share a figure, such as `points`. It is listed here once. */
export const figureColumns = [
  ...new Map(allFigures.map((figure) => [figure.name, figure])).values(),
];
