import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { hasCode } from "rollbook/client";
import type { Kind } from "rollbook/rules";
import { gamesLatestFirst, type PlacedGame, type Placement } from "../api/events.ts";
import type { League, Player } from "../api/league.ts";
import { countsWipeOuts } from "../bunco/figures.ts";
import { Shelf } from "../device/storage.ts";
import { CardFields, cardColumns, cardIn } from "../game/card-fields.tsx";
import { doubtAboutCards, doubtAboutDay } from "../game/doubts.ts";
import { dayIn } from "../ui/calendar.ts";
import { Input } from "../ui/fields.tsx";
import { type Entries, Form } from "../ui/form.tsx";
import { day, kindNames } from "../ui/format.ts";
import { Card } from "../ui/layout.tsx";
import { useLeague, useProfile } from "./context.ts";
import { KindChoice } from "./kind-choice.tsx";
import { RulesChoice, useOpenGame, useRules } from "./opening.tsx";
import { PlayerPicker } from "./player-picker.tsx";

/** Cards that are not recorded yet. Each league's, and each event's, stay on the device until they are. */
interface Draft {
  kind: Kind;
  preset: string;
  players: Player[];
  /** What is typed in each field, by its name. */
  typed: Record<string, string>;
}

const BLANK: Draft = { kind: "BUNCO", preset: "", players: [], typed: {} };
const drafts = new Shelf<Draft>("cards");

interface PaperCardsProps {
  placement?: Placement;
  /** The event's day. */
  day?: string;
}

export function PaperCards({ placement, day: eventDay }: PaperCardsProps): VNode {
  const league = useLeague();
  const draftId = placement?.eventId ?? league.id;
  const timeZone = useProfile().data?.timeZone;
  const [draft, setDraft] = useState(() => drafts.get(draftId) ?? BLANK);
  const [hasDiscrepancy, setHasDiscrepancy] = useState(false);
  const openGame = useOpenGame();
  const { kind, players, typed } = draft;
  const { preset, rules } = useRules(kind, draft.preset, players.length);
  const columns = cardColumns[kind];

  function change(changes: (latest: Draft) => Partial<Draft>): void {
    setDraft((latest) => {
      const changed = { ...latest, ...changes(latest) };
      try {
        drafts.set(draftId, changed);
      } catch {
        // Storage is full. The cards can still be recorded, though they would not outlast a reload.
      }
      return changed;
    });
  }

  function noteTyping({ target }: Event): void {
    const { name, value } = target as HTMLInputElement;
    change((latest) => ({ typed: { ...latest.typed, [name]: value } }));
  }

  function clear(): void {
    drafts.delete(draftId);
    setDraft(BLANK);
    setHasDiscrepancy(false);
  }

  async function doubtsAbout(entries: Entries): Promise<(string | undefined)[]> {
    const playedOn = entries.text("playedOn");
    const cards = players.map(({ id }, player) => ({ player, ...cardIn(entries, columns, id) }));
    const isRecorded = (await gamesOn(league, playedOn, timeZone)).some(
      (game) =>
        game.kind === kind &&
        game.winners.some((winner) => players.some(({ id }) => id === winner.id)),
    );
    return [
      doubtAboutDay(playedOn, timeZone),
      doubtAboutCards(
        cards,
        players.map(({ name }) => name),
      ),
      isRecorded
        ? `A game of ${kindNames[kind]} on ${day(playedOn, "UTC")} is already recorded. Is this another one?`
        : undefined,
    ];
  }

  async function record(entries: Entries): Promise<void> {
    const doubts = await doubtsAbout(entries);
    if (doubts.some((doubt) => doubt && !window.confirm(doubt))) return;
    const input = {
      cards: players.map(({ id }) => ({ playerId: id, ...cardIn(entries, columns, id) })),
      playedOn: entries.text("playedOn"),
      acceptDiscrepancy: entries.has("accept"),
      ...placement,
    };
    try {
      await openGame(`record${kindNames[kind]}Game`, preset, input, "sheet");
      drafts.delete(draftId);
    } catch (error) {
      if (hasCode(error, "CARDS_DO_NOT_ADD_UP")) setHasDiscrepancy(true);
      throw error;
    }
  }

  return (
    <>
      <Card title="Whose cards?">
        <KindChoice kind={kind} onChoose={(kind) => change(() => ({ kind, preset: "" }))} />
        <PlayerPicker chosen={players} onChoose={(players) => change(() => ({ players }))} />
      </Card>
      {players.length > 0 && (
        <Card title="What do they say?">
          <Form submit="Record the game" onSubmit={record}>
            <div class="stack" onInput={noteTyping}>
              <Input
                label="Played on"
                type="date"
                name="playedOn"
                required
                defaultValue={typed.playedOn ?? eventDay ?? dayIn(Date.now(), timeZone)}
              />
              <RulesChoice
                kind={kind}
                preset={preset}
                playerCount={players.length}
                onChoose={(preset) => change(() => ({ preset }))}
              />
              <CardFields
                kind={kind}
                players={players}
                columns={columns}
                hasWipeOuts={rules && "partners" in rules && countsWipeOuts(rules)}
                valueAt={(id, column) => {
                  const text = typed[`${column}:${id}`];
                  return text ? Number(text) : undefined;
                }}
                holderId={typed.holder}
                hasDiscrepancy={hasDiscrepancy}
              />
            </div>
          </Form>
          <Form
            submit="Clear the cards"
            look="plain"
            confirm="Clear everything typed here?"
            onSubmit={clear}
          />
        </Card>
      )}
    </>
  );
}

async function gamesOn(
  league: League,
  playedOn: string,
  timeZone: string | undefined,
): Promise<PlacedGame[]> {
  const found: PlacedGame[] = [];
  for await (const game of gamesLatestFirst(league)) {
    const itsDay = dayIn(game.playedAt, timeZone);
    if (itsDay < playedOn) break;
    if (itsDay === playedOn) found.push(game);
  }
  return found;
}
