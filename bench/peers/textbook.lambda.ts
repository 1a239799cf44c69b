import { HeaderMap } from "@apollo/server";
import type { APIGatewayProxyEventV2, APIGatewayProxyResultV2 } from "aws-lambda";
import { apollo, authenticate } from "./textbook.ts";

await apollo.start();

export async function handler(event: APIGatewayProxyEventV2): Promise<APIGatewayProxyResultV2> {
  const {
    status = 200,
    headers,
    body,
  } = await apollo.executeHTTPGraphQLRequest({
    httpGraphQLRequest: {
      method: event.requestContext.http.method,
      headers: new HeaderMap(Object.entries(event.headers as Record<string, string>)),
      search: event.rawQueryString,
      body: JSON.parse(event.body ?? ""),
    },
    context: () => authenticate(event.headers.authorization),
  });
  if (body.kind !== "complete") throw new Error("Lambda cannot send an answer in parts.");
  return { statusCode: status, headers: Object.fromEntries(headers), body: body.string };
}
