export { farkleBoard, scoreRoll } from "./board.ts";
export { farkle } from "./engine.ts";

export { farkleAdvice, farkleOdds } from "./odds.ts";
export { resolveFarkleRules } from "./resolve.ts";
export type { FarkleState } from "./state.ts";
export * from "./types.ts";
