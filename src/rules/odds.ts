export { farkleAdvice, farkleOdds } from "./farkle/odds.ts";
export type {
  FarkleAdvice,
  FarkleAdviceOption,
  FarkleOdds,
  FarkleOddsQuestion,
} from "./farkle/types.ts";
