import type { VNode } from "preact";
import { type CsvFile, loadResultsCsv, loadStandingsCsv } from "../api/csv.ts";
import type { StandingsChoice } from "../api/standings.ts";
import { Form } from "../ui/form.tsx";
import { Fold } from "../ui/layout.tsx";
import { useLeague } from "./context.ts";

export function Downloads({ choice }: { choice: StandingsChoice }): VNode {
  const league = useLeague();
  return (
    <Fold title="Download for a spreadsheet">
      <Form
        submit="These standings"
        look="plain"
        onSubmit={() => loadStandingsCsv(league, choice).then(save)}
      />
      <Form
        submit="Every game's results"
        look="plain"
        onSubmit={() => loadResultsCsv(league, choice).then(save)}
      />
    </Fold>
  );
}

function save({ fileName, text }: CsvFile): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
}
