import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Kind } from "rollbook/rules";
import { hasCode } from "../api/client.ts";
import type { Player } from "../api/league.ts";
import { Check, Input, Select } from "../ui/fields.tsx";
import { FigureGrid } from "../ui/figure-grid.tsx";
import { type Entries, Form } from "../ui/form.tsx";
import { kindNames, localTime } from "../ui/format.ts";
import { Card } from "../ui/layout.tsx";
import { KindChoice } from "./kind-choice.tsx";
import { RulesChoice, useOpenGame } from "./opening.tsx";
import { PlayerPicker } from "./player-picker.tsx";

const columns = {
  BUNCO: [
    { name: "wins", label: "Wins", required: true },
    { name: "losses", label: "Losses" },
    { name: "buncos", label: "Buncos" },
  ],
  FARKLE: [{ name: "total", label: "Total", required: true, mayBeNegative: true }],
};

export function PaperCards(): VNode {
  const [{ kind, preset }, setGame] = useState({ kind: "BUNCO" as Kind, preset: "" });
  const [players, setPlayers] = useState<Player[]>([]);
  const [wasQueried, setWasQueried] = useState(false);
  const openGame = useOpenGame();

  async function record(entries: Entries): Promise<void> {
    const cards = players.map(({ id }) => ({
      playerId: id,
      ...Object.fromEntries(
        columns[kind].map(({ name }) => [name, entries.number(`${name}:${id}`)]),
      ),
      ...(entries.text("holder") === id && { holdsFuzzyDie: true }),
    }));
    const input = {
      cards,
      playedOn: entries.text("playedOn"),
      acceptDiscrepancy: entries.has("accept"),
    };
    try {
      await openGame(`record${kindNames[kind]}Game`, preset, input, "sheet");
    } catch (error) {
      if (hasCode(error, "CARDS_DO_NOT_ADD_UP")) setWasQueried(true);
      throw error;
    }
  }

  return (
    <>
      <Card title="Whose cards?">
        <KindChoice kind={kind} onChoose={(chosen) => setGame({ kind: chosen, preset: "" })} />
        <PlayerPicker chosen={players} onChoose={setPlayers} />
      </Card>
      {players.length > 0 && (
        <Card title="What do they say?">
          <Form submit="Record the game" onSubmit={record}>
            <Input
              label="Played on"
              type="date"
              name="playedOn"
              required
              defaultValue={localTime(new Date()).slice(0, 10)}
            />
            <RulesChoice
              kind={kind}
              preset={preset}
              onChoose={(chosen) => setGame({ kind, preset: chosen })}
            />
            <FigureGrid rows={players} columns={columns[kind]} />
            {kind === "BUNCO" && (
              <Select
                label="Who ended with the fuzzy die"
                name="holder"
                options={[["", "Nobody"], ...players.map(({ id, name }) => [id, name] as const)]}
              />
            )}
            {wasQueried && (
              <Check name="accept" label="Record the cards as they are, though they don't add up" />
            )}
          </Form>
        </Card>
      )}
    </>
  );
}
