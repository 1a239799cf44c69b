export { farkleBoard, scoreRoll } from "./board.ts";
export { farkle } from "./engine.ts";
export { resolveFarkleRules } from "./house-rules.ts";
export { farkleLimits } from "./limits.ts";
export { farkleAdvice, farkleOdds } from "./odds.ts";
export type { FarkleState } from "./state.ts";
export * from "./types.ts";
