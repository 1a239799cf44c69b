import type { Relation, UseCase } from "../core/use-case.ts";

/** One area's share of the GraphQL schema: which use case answers to which name. */
export interface Api {
  queries?: Record<string, UseCase>;
  mutations?: Record<string, UseCase>;
  /** Further fields, by the name of the type or interface that has them. */
  relations?: Record<string, Record<string, Relation>>;
}
