import { hash } from "node:crypto";
import {
  execute,
  GraphQLError,
  type GraphQLFormattedError,
  getOperationAST,
  parse,
  validate,
} from "graphql";
import type { SubscribePayload } from "graphql-ws";
import type { Context } from "../core/context.ts";
import { type Problem, problemOf } from "../core/problems.ts";
import { limits } from "../limits.ts";
import { validDocuments } from "./documents.ts";
import { explainAll } from "./errors.ts";
import { requireShortQuery, requireWithinLimits } from "./query-limits.ts";
import { schema } from "./schema.ts";
import type { Execution, Shown } from "./subscription.ts";

/** A graphql-ws message that lacks only its id, so that many subscribers can share it. */
export interface Answer {
  /** An `error` ends the operation. */
  type: "next" | "error";
  /** As JSON. */
  payload: string;
  /** Of a subscription that goes on. */
  shown?: Shown;
  /** What the operation counted towards `limits.queryCost`. */
  cost?: number;
  /** The database was away, so the same request may yet succeed. */
  isUnavailable?: boolean;
  /** It went past a limit, which fewer changes at a time may not. */
  isTooLarge?: boolean;
}

/** Room for a message's type and for the longest id, with every character escaped. */
const ENVELOPE_BYTES = 64 + 6 * limits.idLength;

export function messageOf(id: string, { type, payload }: Answer): string {
  return `{"id":${JSON.stringify(id)},"type":"${type}","payload":${payload}}`;
}

export function problemAnswer({ message, ...extensions }: Problem): Answer {
  return errorAnswer([{ message, extensions }]);
}

/**
 * Runs an operation that came over a WebSocket, with the limits and the masking that HTTP has.
 * `leagueUpdated` goes on from the cursor `after`, with as many changes as fit in a message.
 */
export async function answer(
  context: Context,
  request: SubscribePayload,
  after?: string,
): Promise<Answer> {
  let mostChanges: number = limits.pageSize;
  for (;;) {
    const execution: Execution = { after, mostChanges };
    const outcome = await run(context, request, execution).catch((error) =>
      problemAnswer(problemOf(error, context)),
    );
    mostChanges = Math.floor((execution.shown?.changeCount ?? 0) / 2);
    if (!outcome.isTooLarge || mostChanges === 0) return outcome;
  }
}

async function run(
  context: Context,
  request: SubscribePayload,
  execution: Execution,
): Promise<Answer> {
  const explain = (errors: readonly GraphQLError[], code: string): GraphQLFormattedError[] => {
    const withCodes = errors.map((error) => ({ ...error.toJSON(), extensions: { code } }));
    const explained = explainAll(errors, context, withCodes);
    return context.holder === undefined ? explained.map(withPlaceForKey) : explained;
  };
  const { query, operationName, variables: variableValues } = request;
  const cacheKey = hash("sha256", query);
  let document = validDocuments.get(cacheKey);
  try {
    if (!document) {
      requireShortQuery(query);
      document = parse(query, { maxTokens: limits.queryTokens });
      const faults = validate(schema, document);
      if (faults.length > 0) return errorAnswer(explain(faults, "GRAPHQL_VALIDATION_FAILED"));
      validDocuments.set(cacheKey, document);
    }
  } catch (error) {
    if (!(error instanceof GraphQLError)) throw error;
    return errorAnswer(explain([error], "GRAPHQL_PARSE_FAILED"));
  }
  const operation = getOperationAST(document, operationName);
  const size =
    operation && requireWithinLimits(schema, document, operation, variableValues ?? undefined);

  const result = await execute({
    schema,
    document,
    operationName,
    variableValues,
    rootValue: execution,
    contextValue: context,
  });
  const errors = result.errors && explain(result.errors, "BAD_USER_INPUT");
  if (!result.data) return errorAnswer(errors ?? []);
  const payload = JSON.stringify({ data: result.data, errors });
  return withinLimit({
    type: "next",
    payload,
    shown: execution.shown,
    cost: size?.cost,
    ...faultsIn(errors),
  });
}

/** The refusal of a caller without a key asks for a header, which is not read here. */
function withPlaceForKey(error: GraphQLFormattedError): GraphQLFormattedError {
  if (error.extensions?.code !== "UNAUTHENTICATED") return error;
  const message = `${error.message} Over a WebSocket, send it as \`authorization\` in \`connectionParams\`, not as a header.`;
  return { ...error, message };
}

function errorAnswer(errors: GraphQLFormattedError[]): Answer {
  const payload = JSON.stringify(errors);
  return withinLimit({ type: "error", payload, ...faultsIn(errors) });
}

function faultsIn(
  errors: GraphQLFormattedError[] = [],
): Pick<Answer, "isUnavailable" | "isTooLarge"> {
  const codes = errors.map(({ extensions }) => extensions?.code);
  return {
    isUnavailable: codes.includes("UNAVAILABLE"),
    isTooLarge: codes.includes("LIMIT_EXCEEDED"),
  };
}

function withinLimit(answer: Answer): Answer {
  const bytes = Buffer.byteLength(answer.payload) + ENVELOPE_BYTES;
  if (bytes <= limits.socketAnswerBytes) return answer;
  return problemAnswer({
    code: "LIMIT_EXCEEDED",
    message: `An answer over a WebSocket may hold ${limits.socketAnswerBytes} bytes, and this one needs ${bytes}. Ask for fewer fields, and read the rest over HTTP.`,
    details: { limit: limits.socketAnswerBytes },
  });
}
