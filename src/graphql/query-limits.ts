import {
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  GraphQLError,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLSchema,
  getNamedType,
  getNullableType,
  isListType,
  Kind,
  type OperationDefinitionNode,
  type SelectionSetNode,
  valueFromASTUntyped,
} from "graphql";
import { limits } from "../limits.ts";

type Variables = Record<string, unknown>;

interface Size {
  depth: number;
  aliases: number;
  /** About how many objects the answer holds, plus what its heavier fields declare. */
  cost: number;
}

/** What a list that is not paged counts for: a table's seats, a round's marks, a turn's rolls. */
const UNPAGED_LIST = 5;

/** Refuses a valid operation that asks for too much, before any of it runs. */
export function requireWithinLimits(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  variables: Variables = {},
): void {
  const { depth, aliases, cost } = new Measure(schema, document, operation, variables).size;
  requireAtMost(depth, limits.queryDepth, "levels deep", "Ask for the inner parts separately");
  requireAtMost(
    aliases,
    limits.queryAliases,
    "aliases",
    "Split it, or use `submitMoves` for many moves",
  );
  requireAtMost(
    cost,
    limits.queryCost,
    "in cost",
    "Ask for smaller pages with `first`, or nest fewer lists",
  );
}

function requireAtMost(actual: number, limit: number, unit: string, wayOut: string): void {
  if (actual <= limit) return;
  throw new GraphQLError(
    `A query may come to ${limit} ${unit}, and this one comes to ${actual}. ${wayOut}.`,
    {
      extensions: { code: "LIMIT_EXCEEDED", http: { status: 400 } },
    },
  );
}

class Measure {
  readonly size: Size;
  readonly #schema: GraphQLSchema;
  readonly #document: DocumentNode;
  readonly #variables: Variables;
  /** A fragment is measured once, or a few that each spread the next twice would take for ever. */
  readonly #fragments = new Map<string, Size>();

  constructor(
    schema: GraphQLSchema,
    document: DocumentNode,
    operation: OperationDefinitionNode,
    variables: Variables,
  ) {
    this.#schema = schema;
    this.#document = document;
    this.#variables = { ...variables };
    for (const { variable, defaultValue } of operation.variableDefinitions ?? []) {
      if (defaultValue) this.#variables[variable.name.value] ??= valueFromASTUntyped(defaultValue);
    }
    this.size = this.#selections(operation.selectionSet, schema.getRootType(operation.operation));
  }

  #selections({ selections }: SelectionSetNode, type: GraphQLNamedType | null | undefined): Size {
    const total: Size = { depth: 0, aliases: 0, cost: 0 };
    for (const selection of selections) {
      let size: Size;
      if (selection.kind === Kind.FIELD) size = this.#field(selection, type);
      else if (selection.kind === Kind.FRAGMENT_SPREAD) size = this.#fragment(selection.name.value);
      else {
        const narrowed =
          selection.typeCondition && this.#schema.getType(selection.typeCondition.name.value);
        size = this.#selections(selection.selectionSet, narrowed ?? type);
      }
      total.depth = Math.max(total.depth, size.depth);
      total.aliases += size.aliases;
      total.cost += size.cost;
    }
    return total;
  }

  #fragment(name: string): Size {
    let size = this.#fragments.get(name);
    if (!size) {
      const { selectionSet, typeCondition } = this.#document.definitions.find(
        (definition) =>
          definition.kind === Kind.FRAGMENT_DEFINITION && definition.name.value === name,
      ) as FragmentDefinitionNode;
      size = this.#selections(selectionSet, this.#schema.getType(typeCondition.name.value));
      this.#fragments.set(name, size);
    }
    return size;
  }

  #field(node: FieldNode, owner: GraphQLNamedType | null | undefined): Size {
    const aliases = node.alias ? 1 : 0;
    const field =
      owner && "getFields" in owner
        ? (owner.getFields()[node.name.value] as Field | undefined)
        : undefined;
    const ownCost = Number(field?.extensions.cost ?? 0);
    if (!node.selectionSet) return { depth: 1, aliases, cost: ownCost };
    const inner = this.#selections(node.selectionSet, field && getNamedType(field.type));
    // Introspection has no field here, and graphql-js bounds its depth.
    if (!field) return { depth: 1, aliases: aliases + inner.aliases, cost: 0 };
    const cost = isPaged(field)
      ? this.#pageSize(node) * inner.cost
      : this.#length(field) * (1 + inner.cost);
    return { depth: 1 + inner.depth, aliases: aliases + inner.aliases, cost: ownCost + cost };
  }

  #length({ name, type }: Field): number {
    const isCountedByItsPage = name === "nodes" || name === "edges";
    return isListType(getNullableType(type)) && !isCountedByItsPage ? UNPAGED_LIST : 1;
  }

  #pageSize(node: FieldNode): number {
    const sizes = (node.arguments ?? [])
      .filter(({ name }) => name.value === "first" || name.value === "last")
      .map(({ value }) => valueFromASTUntyped(value, this.#variables))
      .filter((size) => typeof size === "number");
    // A size out of range is the field's own to refuse, in words that fit.
    return sizes.length > 0
      ? Math.min(Math.max(1, ...sizes), limits.pageSize)
      : limits.defaultPageSize;
  }
}

type Field = GraphQLField<unknown, unknown>;

function isPaged({ args }: Field): boolean {
  return args.some(({ name }) => name === "first");
}
