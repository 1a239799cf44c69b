import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { BuncoRules, FarkleRules, Kind } from "rollbook/rules";
import { resolveBuncoRules, resolveFarkleRules } from "rollbook/rules/presets";
import type { Player, Settings } from "../api/league.ts";
import { Select } from "../ui/fields.tsx";
import { type Entries, Form } from "../ui/form.tsx";
import { kindNames, oneTo } from "../ui/format.ts";
import { Card } from "../ui/layout.tsx";
import { summaryOf } from "../ui/rule-words.ts";
import { useSettings } from "./context.ts";
import { RulesChoice, useOpenGame } from "./opening.tsx";
import { PlayerPicker } from "./player-picker.tsx";

export function NewGame({ kind }: { kind: Kind }): VNode {
  const [players, setPlayers] = useState<Player[]>([]);
  const [preset, setPreset] = useState("");
  const rules = rulesOf(kind, preset, useSettings().data);
  const openGame = useOpenGame();
  const choosesFaces = rules && "partners" in rules && rules.fuzzyDiePassesOn === "CHOSEN_FACES";
  const hasPartners = rules && "partners" in rules && rules.partners;

  function start(entries: Entries): Promise<void> {
    if (players.length < 2) throw new Error("Tap the names of those who are playing.");
    const first = entries.text("first") || undefined;
    const fuzzyDieRoll = choosesFaces
      ? oneTo(3).map((die) => entries.number(`face${die}`))
      : undefined;
    const own =
      kind === "BUNCO" ? { scorekeeperId: first, fuzzyDieRoll } : { firstPlayerId: first };
    return openGame(`start${kindNames[kind]}Game`, preset, {
      playerIds: players.map(({ id }) => id),
      ...own,
    });
  }

  const names = players.map(({ id, name }) => [id, name] as const);
  return (
    <>
      <Card title={`Who is playing ${kindNames[kind]}?`}>
        <p class="quiet">
          Tap the names in the order they sit
          {hasPartners && ", from the head table down. Partners sit opposite"}.
        </p>
        <PlayerPicker chosen={players} onChoose={setPlayers} />
      </Card>
      <Card title="How?">
        <Form submit="Start the game" onSubmit={start}>
          <RulesChoice kind={kind} preset={preset} onChoose={setPreset} />
          {rules && <p class="quiet">{summaryOf(rules)}</p>}
          {!hasPartners && (
            <Select
              label="Who rolls first"
              name="first"
              options={[["", kind === "BUNCO" ? "The first seat" : "Roll for it"], ...names]}
            />
          )}
          {choosesFaces && (
            <fieldset>
              <legend>The roll that wins the fuzzy die</legend>
              <div class="buttons">
                {oneTo(3).map((die) => (
                  <Select
                    key={die}
                    label={`Die ${die}`}
                    hidesLabel
                    name={`face${die}`}
                    value={die}
                    options={oneTo(6).map((face) => [face, `${face}`])}
                  />
                ))}
              </div>
            </fieldset>
          )}
        </Form>
      </Card>
    </>
  );
}

function rulesOf(
  kind: Kind,
  preset: string,
  house: Settings | undefined,
): BuncoRules | FarkleRules | undefined {
  if (!preset) return kind === "BUNCO" ? house?.buncoRules : house?.farkleRules;
  return kind === "BUNCO"
    ? resolveBuncoRules({ preset } as Partial<BuncoRules>)
    : resolveFarkleRules({ preset } as Partial<FarkleRules>);
}
