import type { APIGatewayProxyEventV2, APIGatewayProxyResultV2 } from "aws-lambda";
import { roll } from "./hand-written.ts";

export async function handler(event: APIGatewayProxyEventV2): Promise<APIGatewayProxyResultV2> {
  const board = await roll(event.headers.authorization, JSON.parse(event.body ?? ""));
  return { statusCode: 200, body: JSON.stringify(board) };
}
