export { buncoBoard } from "./board.ts";
export { bunco } from "./engine.ts";
export { resolveBuncoRules } from "./presets.ts";
export { type PrizeKind, type PrizePlan, prizeKinds, requirePrizePlan } from "./prize-plan.ts";
export { type Award, awardPrizes, type Payout } from "./prizes.ts";
export type { BuncoState } from "./state.ts";
export * from "./types.ts";
