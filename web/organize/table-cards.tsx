import "../styles/table-cards.css";
import type { VNode } from "preact";
import type { Scorebook } from "rollbook/rules";
import { issueCard, loadCardIds, revokeCards, type TableCard } from "../api/table-cards.ts";
import { issuedCards, keepIssuedCard } from "../device/issued-cards.ts";
import { useFromLeague, useLeague } from "../league/context.ts";
import { Form } from "../ui/form.tsx";
import { count, listed, oneTo } from "../ui/format.ts";
import { Card } from "../ui/layout.tsx";
import { Loaded } from "../ui/loading.tsx";
import { PrintedCards } from "./printed-cards.tsx";

interface TableCardsProps {
  gameId: string;
  book: Scorebook;
}

/** Makes, prints and takes back the QR cards of one game. */
export function TableCards({ gameId, book }: TableCardsProps): VNode {
  const working = useFromLeague(`${gameId}/cards`, (league) => loadCardIds(league, gameId));
  return (
    <Loaded from={working}>
      {(workingIds) => <Cards gameId={gameId} book={book} workingIds={workingIds} />}
    </Loaded>
  );
}

function Cards({ gameId, book, workingIds }: TableCardsProps & { workingIds: string[] }): VNode {
  const league = useLeague();
  const { playedAt } = book.snapshot;
  const tables = tablesOf(book);
  const cardAt = (table: number | null, ids: string[]): TableCard | undefined =>
    issuedCards(league.id).findLast((card) => card.table === table && ids.includes(card.keyId));
  const cards = tables.flatMap((table) => cardAt(table, workingIds) ?? []);
  const lacking = tables.filter((table) => !cardAt(table, workingIds));
  const others = workingIds.length - cards.length;

  async function makeCards(): Promise<void> {
    // An earlier tap may have made some of them since the list on screen was read.
    const ids = await loadCardIds(league, gameId);
    for (const table of tables.filter((table) => !cardAt(table, ids))) {
      keepIssuedCard(league.id, await issueCard(league, { gameId, playedAt }, table));
    }
  }

  return (
    <>
      <div class="on-screen">
        <Card title="QR cards">
          <p class="quiet">
            {tables.length === 0
              ? "This game is over, so it needs no cards."
              : `Whoever scans a card can keep score ${tables[0] ? "at that table" : "in this game"} for one night, and see the league.`}
          </p>
          {cards.length > 0 && lacking.length > 0 && (
            <p class="note" role="status">
              There is no card for {listed(lacking.map((table) => `table ${table}`))}.
            </p>
          )}
          {lacking.length > 0 && (
            <Form submit={`Make ${count(lacking.length, "card")}`} onSubmit={makeCards} />
          )}
          {others > 0 && (
            <p class="quiet">
              {count(others, "card still works", "cards still work")} that{" "}
              {others > 1 ? "are" : "is"} not shown here: made on another device, or for tables that
              are no longer in play.
            </p>
          )}
          {workingIds.length > 0 && (
            <Form
              submit="Take all the cards back"
              look="danger"
              confirm="Every phone that scanned one of this game's cards stops scoring at once. Take them back?"
              onSubmit={() => revokeCards(league, gameId)}
            />
          )}
        </Card>
      </div>
      {cards.length > 0 && (
        <PrintedCards cards={cards} kind={book.setup.kind} playedAt={playedAt} />
      )}
    </>
  );
}

/** The tables that need a card. A game that has only ever had one table gets one card for all of it. */
function tablesOf(book: Scorebook): (number | null)[] {
  if (book.status !== "IN_PROGRESS") return [];
  return book.is("BUNCO") && book.snapshot.tableVersions ? oneTo(book.board().tableCount) : [null];
}
