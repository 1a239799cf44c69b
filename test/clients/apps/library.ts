import { type BuncoBoard, Refusal, RULES_REVISION, Scorebook } from "rollbook/rules";
import { farkleAdvice, farkleOdds } from "rollbook/rules/odds";
import { resolveBuncoRules, resolveFarkleRules } from "rollbook/rules/presets";
import { awardPrizes, type PrizePlan } from "rollbook/rules/prizes";

const common = { players: 2, revision: RULES_REVISION, playedAt: "2027-03-05T19:30:00Z" };

const bunco = Scorebook.start<"BUNCO">({ ...common, kind: "BUNCO", rules: resolveBuncoRules() });
bunco.play({ kind: "ROLL", dice: [1, 1, 1] }, { madeAt: 1 });
const board: BuncoBoard = bunco.board();
const plan: PrizePlan = {
  buyInCents: 500,
  onePrizeEach: false,
  prizes: [{ kind: "MOST_WINS", percent: 100 }],
};
console.log(board.roundsPlayed, awardPrizes(plan, bunco.snapshot.state, bunco.setup).potCents);

const rules = resolveFarkleRules();
const either: Scorebook = Scorebook.start({ ...common, kind: "FARKLE", rules, firstPlayer: 0 });
either.play({ kind: "ROLL", dice: [1, 1, 1, 2, 3] }, { madeAt: 1 });
if (either.is("FARKLE")) {
  console.log(either.board().phase, farkleAdvice(either.snapshot.state, either.setup)?.goal);
}

for (const mistake of [
  // @ts-expect-error Dice are numbers.
  () => bunco.play({ kind: "ROLL", dice: ["six"] }, { madeAt: 2 }),
  // @ts-expect-error There is no such preset.
  () => resolveFarkleRules({ preset: "YACHT" }),
  () => farkleOdds({ rules, turnPoints: 0, diceToRoll: 9, onTheBoard: true }),
  () => awardPrizes({ ...plan, prizes: [] }, bunco.snapshot.state, bunco.setup),
]) {
  try {
    mistake();
  } catch (error) {
    console.log(error instanceof Refusal && error.code);
  }
}
