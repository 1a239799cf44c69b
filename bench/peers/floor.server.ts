import { json } from "node:stream/consumers";
import type { Roll } from "./game.ts";
import { roll } from "./hand-written.ts";
import { listen } from "./listen.ts";

listen(async (request, response) => {
  response.setHeader("content-type", "application/json");
  try {
    const board = await roll(request.headers.authorization, (await json(request)) as Roll);
    response.end(JSON.stringify(board));
  } catch (error) {
    response.writeHead(400).end(JSON.stringify({ message: String(error) }));
  }
});
