import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isSameName } from "rollbook/client";
import { addPlayers, type Player } from "../api/league.ts";
import { Input, TextArea } from "../ui/fields.tsx";
import { Form } from "../ui/form.tsx";
import { listed } from "../ui/format.ts";
import { Fold } from "../ui/layout.tsx";
import { useLeague, useRoster } from "./context.ts";
import { FixName } from "./fix-name.tsx";
import { CommaChoice, namesIn, type TypedNames } from "./names.tsx";

interface AddPlayersProps {
  onAdded?(players: Player[]): void;
}

/**
 * Adds players by name, and brings back any who are archived. Only an organizer can put one back on
 * the roster, but a scorekeeper can seat her for a game, through `onAdded`.
 */
export function AddPlayers({ onAdded }: AddPlayersProps): VNode {
  const league = useLeague();
  const [typed, setTyped] = useState<TypedNames>({ text: "" });
  const [addedIds, setAddedIds] = useState<string[]>([]);
  const names = namesIn(typed);
  const roster = useRoster().data ?? [];
  const justAdded = roster.filter(({ id }) => addedIds.includes(id));
  const known = names.flatMap((name) => roster.find((old) => isSameName(old.name, name)) ?? []);
  const archived = known.filter(({ isArchived }) => isArchived);
  // A pasted list of entrants names members too. Where nobody is being chosen, the server refuses them.
  const reused = onAdded ? known : archived;
  const newNames = names.filter((name) => !reused.some((old) => isSameName(old.name, name)));
  const canBringBack = league.canOrganize || onAdded !== undefined;
  const areArchived = `${listed(archived.map(({ name }) => name))} ${archived.length > 1 ? "are" : "is"} archived`;

  async function add(): Promise<void> {
    if (names.length === 0) throw new Error("Type a name first.");
    if (archived.length > 0 && !canBringBack) {
      throw new Error(`${areArchived}. Ask the organizer to change that, under Players.`);
    }
    for (const { id } of league.canOrganize ? archived : []) {
      await league.api.mutate("updatePlayer", { id, isArchived: false });
    }
    const added = await addPlayers(league, newNames);
    setTyped({ text: "" });
    setAddedIds([...addedIds, ...added.map(({ id }) => id)]);
    onAdded?.([...new Set(reused), ...added]);
  }

  function question(): string | undefined {
    const members = reused.filter(({ isArchived }) => !isArchived).map(({ name }) => name);
    const offer = league.canOrganize ? "Bring back" : "Seat for this game";
    const questions = [
      members.length > 0 && `The league already has ${listed(members)}. Choose from the roster?`,
      archived.length > 0 && canBringBack && `${areArchived}. ${offer}?`,
    ].filter(Boolean);
    if (questions.length === 0) return undefined;
    return `${questions.join(" ")} For someone else of that name, cancel and add an initial.`;
  }

  /** A one-line field would run a pasted list together into one name. */
  function keepLines(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData("text").trim();
    if (!pasted?.includes("\n")) return;
    event.preventDefault();
    setTyped({ text: `${typed.text}\n${pasted}`.trim() });
  }

  const field = {
    label: "New players",
    required: true,
    placeholder: "Eve, Flo, or paste a list",
    value: typed.text,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      setTyped({ ...typed, text: currentTarget.value }),
  };
  return (
    <>
      <Form inline submit="Add" look="plain" confirm={question} onSubmit={add}>
        {typed.text.includes("\n") ? (
          <TextArea {...field} />
        ) : (
          <Input {...field} onPaste={keepLines} />
        )}
        <CommaChoice typed={typed} onChange={setTyped} />
      </Form>
      {justAdded.length > 0 && (
        <Fold title="Fix a typo">
          {justAdded.map((player) => (
            <FixName key={player.id} player={player} />
          ))}
        </Fold>
      )}
    </>
  );
}
