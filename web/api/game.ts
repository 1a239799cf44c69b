import type { BuncoMark, FarkleAdvice, QueuedMove, Setup, Snapshot } from "rollbook/rules";
import { type Api, PAGE_INFO } from "./client.ts";
import type { Player } from "./league.ts";

/** All that the page needs of a game to score on. The engine works out the rest. */
export interface Game {
  version: number;
  scorebook: { setup: Setup; snapshot: Snapshot; playerIds: string[] };
  scorecards: { player: Player }[];
}

export const GAME = `version scorebook { setup snapshot playerIds }
  ... on BuncoGame { scorecards { player { id name } } }
  ... on FarkleGame { scorecards { player { id name } } }`;

async function queryGame<Data>(api: Api, id: string, selection: string): Promise<Data> {
  const { game } = await api.query<{ game: Data }>(
    `query ($id: ID!) { game(id: $id) { ${selection} } }`,
    { id },
  );
  return game;
}

export function loadGame(api: Api, id: string): Promise<Game> {
  return queryGame(api, id, GAME);
}

export interface Receipt {
  accepted: number;
  refusal: { code: string; message: string } | null;
  moves: { number: number }[];
  game: Game;
}

export function submitMoves(api: Api, gameId: string, moves: QueuedMove[]): Promise<Receipt> {
  const selection = `accepted refusal { code message } moves { number } game { ${GAME} }`;
  return api.mutate("submitMoves", { gameId, moves }, selection);
}

export interface Round {
  number: number;
  target: number;
  marks: (Omit<BuncoMark, "player"> & { player: { id: string } })[];
}

export async function loadRounds(api: Api, id: string): Promise<Round[]> {
  const selection = `... on BuncoGame {
    rounds { number target marks { player { id } table seat result buncos minis points } }
  }`;
  return (await queryGame<{ rounds: Round[] }>(api, id, selection)).rounds;
}

export interface Turn {
  number: number;
  player: { id: string };
  points: number;
  penalty: number;
}

export function loadTurns(api: Api, id: string): Promise<Turn[]> {
  return api.all(
    `query ($id: ID!, $after: String) { owner: game(id: $id) { ... on FarkleGame {
      page: turns(first: 200, after: $after) {
        nodes { number player { id } points penalty } ${PAGE_INFO}
      }
    } } }`,
    { id },
  );
}

export interface Payout {
  potCents: number;
  unclaimedCents: number;
  awards: {
    kind: string;
    cents: number;
    reason: string;
    winners: { cents: number; player: Player }[];
  }[];
}

export async function loadPayout(api: Api, id: string): Promise<Payout | null> {
  const selection = `... on BuncoGame { prizes {
    potCents unclaimedCents awards { kind cents reason winners { cents player { id name } } }
  } }`;
  return (await queryGame<{ prizes: Payout | null }>(api, id, selection)).prizes;
}

export function loadAdvice(
  api: Api,
  id: string,
): Promise<{ version: number; advice: FarkleAdvice | null }> {
  const selection = `version ... on FarkleGame { advice {
    goal notModelled
    options { keep turnPoints diceToRoll farkleChance expectedPoints chanceToLead shouldBank }
  } }`;
  return queryGame(api, id, selection);
}
