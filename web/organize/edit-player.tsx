import type { VNode } from "preact";
import type { RosterEntry } from "../api/league.ts";
import { useLeague } from "../league/context.ts";
import { Check, Input, type Options, Select } from "../ui/fields.tsx";
import { Form } from "../ui/form.tsx";
import { Fold } from "../ui/layout.tsx";

export function EditPlayer({ player, others }: { player: RosterEntry; others: Options }): VNode {
  const { api } = useLeague();
  const { id, name } = player;
  return (
    <Fold title="Change this player">
      <Form
        submit="Save the player"
        done="Saved."
        onSubmit={(entries) =>
          api.mutate("updatePlayer", {
            id,
            name: entries.text("name"),
            isGuest: entries.has("guest"),
            isArchived: entries.has("archived"),
          })
        }
      >
        {/* The keys reset these fields when she is erased, or saving would bring her name back. */}
        <Input key={name} label="Name" name="name" required defaultValue={name} />
        <Check name="guest" label="A guest, whom standings can leave out" isOn={player.isGuest} />
        <Check
          key={player.isArchived}
          name="archived"
          label="Archived: off the roster, with her record kept"
          isOn={player.isArchived}
        />
      </Form>
      <Form
        inline
        submit="Merge"
        look="danger"
        done="Merged."
        confirm={`Move that entry's games to ${name}, and delete it? This cannot be undone.`}
        onSubmit={(entries) =>
          api.mutate("mergePlayers", { id, duplicateId: entries.text("duplicate") })
        }
      >
        <Select
          label="A second entry for her"
          name="duplicate"
          prompt="Choose a player"
          options={others}
        />
      </Form>
      <Form
        submit="Erase her name"
        look="danger"
        confirm={`Forget the name ${name} for good? Her games stay whole.`}
        onSubmit={() => api.mutate("erasePlayer", { id })}
      />
    </Fold>
  );
}
