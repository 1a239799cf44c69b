export type { PrizeKind, PrizePlan } from "./bunco/prize-plan.ts";
export { type Award, awardPrizes, type Payout } from "./bunco/prizes.ts";
