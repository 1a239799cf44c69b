import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { Api } from "../api/client.ts";
import { addPlayers } from "../api/league.ts";
import { acceptKey, leagueWithId } from "../device/keys.ts";
import { Input, TextArea } from "../ui/fields.tsx";
import { type Entries, Form } from "../ui/form.tsx";
import { namesIn } from "../ui/format.ts";
import { Card } from "../ui/layout.tsx";

interface Created {
  league: { id: string };
  organizerKey: string;
}

export function NewLeague({ operatorKey }: { operatorKey: string }): VNode {
  // If the names are refused, the next try adds them to the same league.
  const created = useRef<Created | undefined>(undefined);

  async function create(entries: Entries): Promise<void> {
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    created.current ??= await new Api(operatorKey).mutate<Created>(
      "createLeague",
      { name: entries.text("name"), timeZone },
      "league { id } organizerKey",
    );
    const href = await acceptKey(created.current.organizerKey);
    const names = namesIn(entries.text("players"));
    if (names.length > 0) await addPlayers(leagueWithId(created.current.league.id), names);
    location.hash = href;
  }

  return (
    <Card title="Start a league">
      <Form submit="Create the league" onSubmit={create}>
        <Input label="League name" name="name" required placeholder="Tuesday Rollers" />
        <TextArea
          label="Players, one to a line or with commas"
          name="players"
          placeholder="Ann, Bea, Cleo, Dot"
        />
      </Form>
    </Card>
  );
}
