import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { BuncoMark, BuncoRound } from "rollbook/rules";
import { SheetHeading } from "../game/outcome.tsx";
import { useLeague } from "../league/context.ts";
import { FuzzyDie } from "../ui/dice.tsx";
import { figure, oneTo } from "../ui/format.ts";
import { Scroller } from "../ui/layout.tsx";
import { type Cell, CorrectMark } from "./correct-mark.tsx";
import { Prizes } from "./prizes.tsx";
import type { BuncoPlay } from "./rounds.ts";
import { Buncos } from "./table.tsx";

export function BuncoSheet({ play, rounds }: { play: BuncoPlay; rounds: BuncoRound[] }): VNode {
  const { board, book, names } = play;
  const { canScore, role } = useLeague();
  const [mending, setMending] = useState<Cell>();
  const isPlaying = book.status === "IN_PROGRESS";
  const numbers = isPlaying ? oneTo(board.roundsInGame) : rounds.map(({ number }) => number);
  const roundsInSet = board.roundsInGame / book.setup.rules.sets;
  const edge = (number: number): string | undefined =>
    (number - 1) % roundsInSet === 0 ? "edge" : undefined;

  function cell(player: number, number: number): VNode | undefined {
    const round = rounds.find((played) => played.number === number);
    const mark = round?.marks.find((made) => made.player === player);
    if (!round || !canScore) return <Mark mark={mark} />;
    return (
      <button type="button" onClick={() => setMending({ round, player })}>
        <Mark mark={mark} />
        <span class="unseen">
          . Correct round {number} for {names[player]}
        </span>
      </button>
    );
  }

  return (
    <div class="paper card stack" style={{ "--rows": board.scorecards.length }}>
      <SheetHeading play={play} />
      <Scroller title="Score sheet">
        <table class="sheet">
          <thead>
            <tr>
              <th scope="col" class="name">
                Round
              </th>
              {numbers.map((number) => (
                <th key={number} scope="col" class={edge(number)}>
                  {number}
                </th>
              ))}
              <th scope="col" class="total wins edge">
                Wins
              </th>
              <th scope="col" class="total">
                Losses
              </th>
              <th scope="col" class="total">
                Buncos
              </th>
            </tr>
          </thead>
          <tbody>
            {board.scorecards
              .toSorted((a, b) => (isPlaying ? 0 : a.rank - b.rank))
              .map(({ player, rank, wins, losses, buncos }) => (
                <tr key={player}>
                  <th scope="row" class="name">
                    {!isPlaying && (
                      <span class="rank" data-rank={rank}>
                        {rank}
                      </span>
                    )}{" "}
                    {names[player]} {player === board.fuzzyDieHolder && <FuzzyDie />}
                  </th>
                  {numbers.map((number) => (
                    <td key={number} class={edge(number)}>
                      {cell(player, number)}
                    </td>
                  ))}
                  <td class="total wins edge">{wins}</td>
                  <td class="total">{figure(losses)}</td>
                  <td class="total">{figure(buncos)}</td>
                </tr>
              ))}
          </tbody>
        </table>
      </Scroller>
      <p class="quiet">
        {board.fuzzyDieHolder === null
          ? "Nobody holds the fuzzy die."
          : `${names[board.fuzzyDieHolder]} holds the fuzzy die${book.setup.rules.fuzzyDieEarnsWin ? ", which is worth a win at the end" : ""}.`}
        {numbers.length > 0 && (
          <span class="on-phone"> Slide the sheet sideways for the rest.</span>
        )}
        {canScore && rounds.length > 0 && <span class="on-screen"> Tap a mark to correct it.</span>}
      </p>
      {role && book.status === "FINISHED" && <Prizes play={play} />}
      {mending && <CorrectMark play={play} cell={mending} onClose={() => setMending(undefined)} />}
    </div>
  );
}

function Mark({ mark }: { mark: BuncoMark | undefined }): VNode | null {
  if (!mark) return null;
  return (
    <span class="mark" data-result={mark.result}>
      {mark.result}
      <Buncos count={mark.buncos} />
    </span>
  );
}
