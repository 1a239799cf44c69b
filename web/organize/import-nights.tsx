import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Night } from "../api/sheets.ts";
import { Check, type Options, Select } from "../ui/fields.tsx";
import { count, day, figure, listed } from "../ui/format.ts";
import type { Choosing } from "./import-reading.tsx";

const SHOWN_AT_A_TIME = 25;

const OUTCOMES: Record<Night["outcome"], string> = {
  IMPORTED: "New",
  UNBALANCED: "New",
  ALREADY_THERE: "Already there",
  CHANGED: "Differs; left as it is",
  UPDATED: "To be updated",
  UNDECIDED: "Needs an answer",
};

export function dateOf(date: string): string {
  return day(date, "UTC");
}

/** Such as "2 games and 1 player", without the things of which there are none. */
export function counted(counts: Record<string, number>): string {
  return listed(
    Object.entries(counts).map(([noun, value]) => (value > 0 ? count(value, noun) : undefined)),
  );
}

/** A file can hold thousands of nights, so a long list is shown a part at a time. */
export function useFirstFew<Entry>(entries: Entry[], what: string): [Entry[], ComponentChildren] {
  const [most, setMost] = useState(SHOWN_AT_A_TIME);
  const more = entries.length > most && (
    <button type="button" class="button plain" onClick={() => setMost(most * 4)}>
      Show more of the {figure(entries.length)} {what}
    </button>
  );
  return [entries.slice(0, most), more];
}

interface NightsProps extends Choosing {
  nights: Night[];
  /** The same nights, as they were before any was answered. */
  asked: Night[];
}

export function Nights({ nights, asked, choices, choose }: NightsProps): VNode {
  const { sameNights = [], otherNights = [], acceptChanges } = choices;
  const answered = new Set([...sameNights, ...otherNights]);
  const undecided = nights.filter(({ outcome }) => outcome === "UNDECIDED");
  const [shown, moreNights] = useFirstFew(nights, "nights");
  const [questions, moreQuestions] = useFirstFew(
    asked.filter(
      ({ number, outcome }) => answered.has(number) || ["UNDECIDED", "CHANGED"].includes(outcome),
    ),
    "questions",
  );
  const canAccept = nights.some(({ outcome, canUpdate }) => outcome === "CHANGED" && canUpdate);

  function answer(numbers: number[], word: string): void {
    const next = (list: number[], own: string): number[] => [
      ...list.filter((number) => !numbers.includes(number)),
      ...(word === own ? numbers : []),
    ];
    choose({ sameNights: next(sameNights, "same"), otherNights: next(otherNights, "other") });
  }

  return (
    <>
      <table>
        <thead>
          <tr>
            <th scope="col">Night</th>
            <th scope="col">Winner and players</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ number, date, outcome, winners, playerNames, message }) => (
            <tr key={number}>
              <th scope="row">
                {dateOf(date)}
                <small>{OUTCOMES[outcome]}</small>
              </th>
              <td>
                <strong>{listed(winners)}</strong>
                <small>{playerNames.join(", ")}</small>
                {/* Where there is a question, the server's message is about how a program answers it. */}
                {message && !["UNDECIDED", "CHANGED"].includes(outcome) && (
                  <small class="note">{message}</small>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {moreNights}
      {questions.map((night) => (
        <Question
          key={night.number}
          night={night}
          value={
            sameNights.includes(night.number) ? "same" : answered.has(night.number) ? "other" : ""
          }
          onChoose={(word) => answer([night.number], word)}
        />
      ))}
      {moreQuestions}
      {undecided.length > 1 && (
        <Select
          label={`One answer for all ${figure(undecided.length)} nights that need one`}
          options={[["", "Choose…"], sameFor(undecided), OTHER]}
          value=""
          onChoose={(word) =>
            answer(
              undecided.map(({ number }) => number),
              word,
            )
          }
        />
      )}
      {(canAccept || acceptChanges) && (
        <Check
          label="Take this file's players and figures for every imported night that differs"
          isOn={acceptChanges}
          onToggle={(acceptChanges) => choose({ acceptChanges })}
        />
      )}
    </>
  );
}

const OTHER = ["other", "Another night: count both"] as const;

/** Only a night that came from a sheet can take the file's date and figures. */
function sameFor(nights: Night[]): Options[number] {
  const updated = nights.filter(({ canUpdate }) => canUpdate).length;
  if (updated === 0) return ["same", "The same night: keep the league's"];
  if (updated === nights.length) return ["same", "The same night: take the file's"];
  return ["same", "The same night: update only imported ones"];
}

function Question(props: { night: Night; value: string; onChoose(word: string): void }): VNode {
  const { date, row, knownDate, outcome, canUpdate } = props.night;
  const isMoved = outcome === "UNDECIDED";
  const options: Options = [
    ["", isMoved ? "Choose…" : "Leave the league's as it is"],
    ...(canUpdate || isMoved ? [sameFor([props.night])] : []),
    OTHER,
  ];
  const differs = isMoved
    ? `ended just like the league's night of ${dateOf(knownDate ?? date)}`
    : "is in the league with other players or figures";
  return (
    <Select
      label={`${dateOf(date)} (row ${row}) ${differs}`}
      options={options}
      value={props.value}
      onChoose={props.onChoose}
    />
  );
}
