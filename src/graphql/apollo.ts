import { ApolloServer, type GraphQLRequestListener, HeaderMap } from "@apollo/server";
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from "@apollo/server/plugin/disabled";
import type { Context } from "../core/context.ts";
import { limits } from "../limits.ts";
import { validDocuments } from "./documents.ts";
import { explainAll } from "./errors.ts";
import { requireShortQuery, requireWithinLimits } from "./query-limits.ts";
import { schema } from "./schema.ts";

export interface GraphqlRequest {
  method: string;
  headers: Record<string, string>;
  search: string;
  body: unknown;
}

export interface GraphqlResponse {
  status: number;
  headers: Record<string, string>;
  body: string;
}

export type GraphqlHandler = (
  request: GraphqlRequest,
  context: Context,
) => Promise<GraphqlResponse>;

const listener: GraphQLRequestListener<Context> = {
  // Apollo neither parses nor validates a request that has its document.
  async didResolveSource(request) {
    Object.assign(request, { document: validDocuments.get(request.queryHash) });
  },
  async didResolveOperation({ document, queryHash, operation, request, response }) {
    if (!validDocuments.has(queryHash)) validDocuments.set(queryHash, document);
    if (!operation) return;
    // Apollo answers 500 to whatever is thrown here, unless it is given another status.
    response.http.status = 400;
    requireWithinLimits(schema, document, operation, request.variables);
    response.http.status = undefined;
  },
  // `formatError` is not told which request failed, and a masked error must name it.
  async willSendResponse({ errors, response: { body }, contextValue }) {
    if (!errors || body.kind !== "single") return;
    body.singleResult.errors = explainAll(errors, contextValue, body.singleResult.errors ?? []);
  },
};

export function createGraphqlHandler(): GraphqlHandler {
  const apollo = new ApolloServer<Context>({
    schema,
    // Apollo reads NODE_ENV for these, and Lambda leaves it unset.
    introspection: true,
    includeStacktraceInErrorResponses: false,
    // Keys travel in a header and never in a cookie, so a forged request carries none.
    csrfPrevention: false,
    // Their cache would be one instance's alone.
    persistedQueries: false,
    // The plugin keeps documents instead. Apollo's own store goes by their size as JSON, which leaves
    // out most of what they hold; and given another store, it prints the whole schema at each start.
    documentStore: null,
    parseOptions: { maxTokens: limits.queryTokens },
    stopOnTerminationSignals: false,
    plugins: [
      { requestDidStart: async () => listener },
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  apollo.startInBackgroundHandlingStartupErrorsByLoggingAndFailingAllRequests();

  return async (request, context) => {
    requireShortQuery(queryOf(request));
    const { status, headers, body } = await apollo.executeHTTPGraphQLRequest({
      httpGraphQLRequest: { ...request, headers: new HeaderMap(Object.entries(request.headers)) },
      context: async () => context,
    });
    if (body.kind !== "complete") throw new Error("Incremental delivery is not enabled.");
    return { status: status ?? 200, headers: Object.fromEntries(headers), body: body.string };
  };
}

/** Apollo has its own words for a request without one. */
function queryOf({ method, search, body }: GraphqlRequest): string {
  const query =
    method === "POST"
      ? (body as { query?: unknown } | null)?.query
      : new URLSearchParams(search).get("query");
  return typeof query === "string" ? query : "";
}
