import type { VNode } from "preact";
import type { Season } from "../api/league.ts";
import { useLeague } from "../league/context.ts";
import { Input } from "../ui/fields.tsx";
import { type Entries, Form } from "../ui/form.tsx";
import { Fold } from "../ui/layout.tsx";

export function Seasons({ seasons }: { seasons: Season[] }): VNode {
  const { api, id: leagueId } = useLeague();
  return (
    <>
      {seasons.map((season) => (
        <Fold key={season.id} title={season.name}>
          <Form
            submit="Save the season"
            done="Saved."
            onSubmit={(entries) =>
              api.mutate("updateSeason", { id: season.id, ...seasonIn(entries) })
            }
          >
            <SeasonFields season={season} />
          </Form>
          <Form
            submit="Delete the season"
            look="danger"
            confirm={`Delete ${season.name}? Its games stay.`}
            onSubmit={() => api.mutate("deleteSeason", { id: season.id })}
          />
        </Fold>
      ))}
      <Form
        submit="Add the season"
        onSubmit={async (entries, form) => {
          await api.mutate("createSeason", { leagueId, ...seasonIn(entries) });
          form.reset();
        }}
      >
        <SeasonFields />
      </Form>
    </>
  );
}

function SeasonFields({ season }: { season?: Season }): VNode {
  return (
    <>
      <Input
        label={season ? "Name" : "New season"}
        name="name"
        required
        defaultValue={season?.name}
        placeholder="Spring"
      />
      <div class="buttons">
        <Input
          label="First day"
          type="date"
          name="startsOn"
          required
          defaultValue={season?.startsOn}
        />
        <Input label="Last day" type="date" name="endsOn" required defaultValue={season?.endsOn} />
      </div>
    </>
  );
}

function seasonIn(entries: Entries): Omit<Season, "id"> {
  return {
    name: entries.text("name"),
    startsOn: entries.text("startsOn"),
    endsOn: entries.text("endsOn"),
  };
}
