import type { VNode } from "preact";
import type { Player } from "../api/player.ts";
import { useEdits } from "../ui/edits.ts";
import { Input } from "../ui/fields.tsx";
import { Form } from "../ui/form.tsx";
import { useLeague } from "./context.ts";

export function FixName({ player: { id, name } }: { player: Player }): VNode {
  const { api } = useLeague();
  const { input, save } = useEdits({ name });

  function rename(changes: { name?: string }): Promise<unknown> {
    return api.mutate("updatePlayer", { id, ...changes });
  }

  return (
    <Form inline submit="Fix" look="plain" done="Fixed." onSubmit={() => save(rename)}>
      <Input label={`Spelling of ${name}`} required {...input("name")} />
    </Form>
  );
}
