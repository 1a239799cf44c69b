import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Kind } from "rollbook/rules";
import { type ImportReport, importCsv, type Spreadsheet } from "../api/csv.ts";
import { useLeague } from "../league/context.ts";
import { Input, Select } from "../ui/fields.tsx";
import { type Entries, Form } from "../ui/form.tsx";
import { count, listed } from "../ui/format.ts";

const CONTENTS = [
  ["", "Players: Name"],
  ["BUNCO", "Bunco: Date, Player, Wins"],
  ["FARKLE", "Farkle: Date, Player, Total"],
] as const;

const DATE_ORDERS = [
  ["", "Let the file show it"],
  ["MONTH_FIRST", "March 4"],
  ["DAY_FIRST", "3 April"],
] as const;

/** Every import is a dry run first, so she sees what it will do. */
export function CsvImport(): VNode {
  const league = useLeague();
  const [checked, setChecked] = useState<{ sheet: Spreadsheet; report: ImportReport }>();

  async function run(sheet: Spreadsheet, dryRun: boolean): Promise<void> {
    setChecked({ sheet, report: await importCsv(league, sheet, dryRun) });
  }

  async function check(entries: Entries): Promise<void> {
    setChecked(undefined);
    const kind = (entries.text("kind") || undefined) as Kind | undefined;
    await run(
      {
        csv: await entries.fileText("file"),
        kind,
        dateOrder: entries.text("dateOrder") || undefined,
      },
      true,
    );
  }

  return (
    <>
      <div onChange={() => setChecked(undefined)}>
        <Form submit="Check the file" look="plain" onSubmit={check}>
          <Select label="What it holds, and its columns" name="kind" options={CONTENTS} />
          <Input
            label="The file, saved as CSV UTF-8"
            type="file"
            name="file"
            accept=".csv,.tsv,.txt"
            required
          />
          <Select label="03/04 means" name="dateOrder" options={DATE_ORDERS} />
        </Form>
      </div>
      <div role="status">{checked && <Report {...checked.report} />}</div>
      {checked?.report.dryRun && (
        <Form submit="Import it" onSubmit={() => run(checked.sheet, false)} />
      )}
    </>
  );
}

function Report({
  dryRun,
  newPlayers,
  ignoredColumns,
  skippedRows = [],
  nights,
}: ImportReport): VNode {
  const added = nights?.filter(({ outcome }) => outcome === "IMPORTED" || outcome === "UNBALANCED");
  const known = (nights?.length ?? 0) - (added?.length ?? 0);
  return (
    <div class="note stack">
      <strong>
        {dryRun ? "This will add" : "Added"}{" "}
        {listed([added && count(added.length, "game"), count(newPlayers.length, "player")])}.
      </strong>
      {newPlayers.length > 0 && <p>New: {listed(newPlayers)}.</p>}
      {known > 0 && <p>The league already has {count(known, "game")} of these.</p>}
      {ignoredColumns.length > 0 && <p>Columns not read: {listed(ignoredColumns)}.</p>}
      {skippedRows.length > 0 && <p>Rows skipped: {skippedRows.join(", ")}.</p>}
      {nights?.map(
        ({ row, date, message }) =>
          message && (
            <p key={row}>
              Row {row}, {date}: {message}
            </p>
          ),
      )}
    </div>
  );
}
