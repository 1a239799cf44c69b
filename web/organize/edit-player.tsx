import type { VNode } from "preact";
import { ApiError } from "rollbook/client";
import type { RosterEntry } from "../api/league.ts";
import { useLeague } from "../league/context.ts";
import { useEdits } from "../ui/edits.ts";
import { Check, Input, type Options, Select } from "../ui/fields.tsx";
import { type Entries, Form } from "../ui/form.tsx";
import { Fold } from "../ui/layout.tsx";

interface EditPlayerProps {
  player: RosterEntry;
  others: Options;
}

export function EditPlayer({ player, others }: EditPlayerProps): VNode {
  const { api } = useLeague();
  const { id, name, isGuest, isArchived } = player;
  const { values, edit, input, save } = useEdits({ name, isGuest, isArchived });
  return (
    <Fold title="Change this player">
      <Form
        submit="Save the player"
        done="Saved."
        onSubmit={() => save((changes) => api.mutate("updatePlayer", { id, ...changes }))}
      >
        <Input label="Name" required {...input("name")} />
        <Check
          label="A guest, whom standings can leave out"
          isOn={values.isGuest}
          onToggle={(isGuest) => edit({ isGuest })}
        />
        <Check
          label="Archived: off the roster, with her record kept"
          isOn={values.isArchived}
          onToggle={(isArchived) => edit({ isArchived })}
        />
      </Form>
      <Merge player={player} others={others} />
      <Form
        submit="Erase her name"
        look="danger"
        confirm={`Forget the name ${name} for good? Her games stay whole.`}
        onSubmit={() => api.mutate("erasePlayer", { id })}
      />
    </Fold>
  );
}

function Merge({ player: { id, name }, others }: EditPlayerProps): VNode {
  const { api } = useLeague();

  function duplicateIn(entries: Entries): string | undefined {
    return others.find(([other]) => other === entries.text("duplicate"))?.[1];
  }

  function question(entries: Entries): string {
    const duplicate = duplicateIn(entries);
    return `Remove ${duplicate} from the league, and give her games to ${name}? This cannot be undone.`;
  }

  async function merge(entries: Entries): Promise<void> {
    try {
      await api.mutate("mergePlayers", { id, duplicateId: entries.text("duplicate") });
    } catch (error) {
      if (!(error instanceof ApiError && error.details.gameId)) throw error;
      throw new Error(
        `${name} and ${duplicateIn(entries)} played in the same game, so they are two people. Choose another entry.`,
      );
    }
  }

  return (
    <Form inline submit="Merge" look="danger" done="Merged." confirm={question} onSubmit={merge}>
      <Select
        label="A second entry for her"
        name="duplicate"
        prompt="Choose a player"
        options={others}
      />
      <p class="quiet">The entry that you choose is removed, and {name} gets its games.</p>
    </Form>
  );
}
