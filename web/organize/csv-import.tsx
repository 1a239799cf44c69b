import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { type ApiError, isTemporary } from "rollbook/client";
import type { League } from "../api/league.ts";
import {
  type Choices,
  type ImportReport,
  type Inspection,
  importSheet,
  inspectSheet,
  type Night,
} from "../api/sheets.ts";
import { useLeague } from "../league/context.ts";
import { Input } from "../ui/fields.tsx";
import { Form, Problem } from "../ui/form.tsx";
import { ImportHistory } from "./import-history.tsx";
import { counted, Nights } from "./import-nights.tsx";
import { Reading, Trouble } from "./import-reading.tsx";
import { Names, Rows } from "./import-rows.tsx";

/** In base64, with room for the rest, this fills a request. */
const MOST_BYTES = 1_500_000;

export function CsvImport(): VNode {
  const [chosen, setChosen] = useState<{ file?: string; error?: Error; done?: string }>({});
  const [finished, setFinished] = useState(0);

  async function open(file: File | undefined): Promise<void> {
    setChosen({});
    if (file)
      setChosen(
        await base64Of(file).then(
          (file) => ({ file }),
          (error) => ({ error }),
        ),
      );
  }

  function finish(done: string): void {
    setChosen({ done });
    setFinished(finished + 1);
  }

  return (
    <>
      <Input
        key={finished}
        label="A roster or past results: Excel, CSV or text"
        type="file"
        accept=".xlsx,.csv,.tsv,.txt"
        // The same file can then be chosen again, once it has been mended.
        onClick={({ currentTarget }) => {
          currentTarget.value = "";
        }}
        onChange={({ currentTarget }) => void open(currentTarget.files?.[0])}
      />
      {chosen.error && <Problem error={chosen.error} />}
      {chosen.file !== undefined && (
        <Preview
          file={chosen.file}
          onImported={(report) => finish(summaryOf(report, "Added", "Updated"))}
        />
      )}
      <p class="done" role="status">
        {chosen.done}
      </p>
      <ImportHistory onUndone={() => finish("The import is undone.")} />
    </>
  );
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_BYTES)
      throw new Error("That file is too large. Split it, and import each part.");
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error("That file could not be opened. Choose it again."));
    reader.readAsDataURL(file);
  });
}

/** What a dry run with some choices came to. */
interface Trial {
  choices: Choices;
  inspection?: Inspection;
  report?: ImportReport;
  error?: ApiError;
  /** The nights as they were before any was answered. */
  asked?: Night[];
}

/** An answer changes a night's outcome, but its question stays as it was asked, even past a failed run. */
function askedAfter({ choices, report }: Trial, earlier: Night[] = []): Night[] {
  const answered = new Set([choices.sameNights, choices.otherNights].flat());
  return (
    report?.nights?.map((night, index) =>
      answered.has(night.number) ? (earlier[index] ?? night) : night,
    ) ?? earlier
  );
}

async function tryOut(league: League, file: string, choices: Choices): Promise<Trial> {
  const trial: Trial = { choices };
  try {
    trial.inspection = await inspectSheet(league, file, choices);
    const { contents } = trial.inspection;
    trial.report = await importSheet(league, file, { ...choices, contents }, true);
  } catch (error) {
    trial.error = error as ApiError;
  }
  return trial;
}

/** Each choice brings a new dry run, and only what a dry run has shown can be imported. */
function Preview({
  file,
  onImported,
}: {
  file: string;
  onImported(report: ImportReport): void;
}): VNode {
  const league = useLeague();
  const [choices, setChoices] = useState<Choices>({});
  const [trial, setTrial] = useState<Trial>();
  useEffect(() => {
    let isWanted = true;
    void tryOut(league, file, choices).then((next) => {
      if (!isWanted) return;
      setTrial((last) => ({
        inspection: last?.inspection,
        ...next,
        asked: askedAfter(next, last?.asked),
      }));
    });
    return () => {
      isWanted = false;
    };
  }, [choices]);

  if (!trial)
    return (
      <p class="quiet" aria-busy="true">
        Reading the file…
      </p>
    );
  const { inspection, report, error, asked = [] } = trial;
  const isCurrent = trial.choices === choices;
  const answer = (more: Choices): void => setChoices({ ...choices, ...more });
  // Read another way, the file may have other nights, so the answers about them are dropped.
  const choose = (more: Choices): void => answer({ ...more, sameNights: [], otherNights: [] });
  const isUndecided = report?.nights?.some(({ outcome }) => outcome === "UNDECIDED");
  const summary = report && summaryOf(report, "This will add", "This will update");

  return (
    <div class="stack sheet-import" aria-busy={!isCurrent}>
      {inspection && (
        <Reading
          {...{ inspection, choices, choose }}
          needs={error?.details.field}
          restart={setChoices}
        />
      )}
      {error && <Trouble {...{ error, choices, choose }} />}
      {isTemporary(error) && (
        <button type="button" class="button plain" onClick={() => answer({})}>
          Try again
        </button>
      )}
      {report?.nights && (
        <Nights nights={report.nights} asked={asked} choices={choices} choose={answer} />
      )}
      <Names {...{ report, choices, choose }} />
      <Rows {...{ report, choices, choose }} />
      <p class={report && "note"} role="status">
        {isUndecided ? "Answer the questions above before you import." : summary}
      </p>
      {isCurrent && inspection && report && !isUndecided && changesSomething(report) && (
        <Form
          submit="Import it"
          onSubmit={async () =>
            onImported(
              await importSheet(league, file, { ...choices, contents: inspection.contents }, false),
            )
          }
        />
      )}
    </div>
  );
}

function countOf({ nights = [] }: ImportReport, ...outcomes: string[]): number {
  return nights.filter(({ outcome }) => outcomes.includes(outcome)).length;
}

function changesSomething(report: ImportReport): boolean {
  return report.newPlayers.length + countOf(report, "IMPORTED", "UNBALANCED", "UPDATED") > 0;
}

function summaryOf(report: ImportReport, adds: string, updates: string): string {
  if (!changesSomething(report)) return "This file adds nothing to the league.";
  const game = countOf(report, "IMPORTED", "UNBALANCED");
  const added = counted({ game, player: report.newPlayers.length });
  const updated = counted({ game: countOf(report, "UPDATED") });
  return `${added && `${adds} ${added}.`} ${updated && `${updates} ${updated}.`}`.trim();
}
