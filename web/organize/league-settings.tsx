import type { VNode } from "preact";
import { type Profile, updateLeague } from "../api/league.ts";
import { memberships } from "../device/keys.ts";
import { useLeague, useSettings } from "../league/context.ts";
import { Check, Input, Select } from "../ui/fields.tsx";
import { type Entries, Form } from "../ui/form.tsx";
import { Fold } from "../ui/layout.tsx";
import { Loaded } from "../ui/loading.tsx";
import { CsvImport } from "./csv-import.tsx";
import { BuncoHouseRules, FarkleHouseRules } from "./house-rules.tsx";
import { PrizePlanForm } from "./prize-plan.tsx";
import { Seasons } from "./seasons.tsx";

export function LeagueSettings({ profile }: { profile: Profile }): VNode {
  return (
    <Loaded from={useSettings()} fresh>
      {({ buncoRules, farkleRules, prizePlan }) => (
        <>
          <Fold title="Bunco house rules">
            <BuncoHouseRules saved={buncoRules} />
          </Fold>
          <Fold title="Farkle house rules">
            <FarkleHouseRules saved={farkleRules} />
          </Fold>
          <Fold title="Bunco prizes">
            <PrizePlanForm saved={prizePlan} />
          </Fold>
          <Fold title="Seasons">
            <Seasons seasons={profile.seasons} />
          </Fold>
          <Fold title="Import a spreadsheet">
            <CsvImport />
          </Fold>
          <Fold title="Name and privacy">
            <ProfileForm profile={profile} />
          </Fold>
        </>
      )}
    </Loaded>
  );
}

function ProfileForm({ profile }: { profile: Profile }): VNode {
  const league = useLeague();
  const zones = new Set([profile.timeZone, ...Intl.supportedValuesOf("timeZone")]);

  async function save(entries: Entries): Promise<void> {
    const name = entries.text("name");
    await updateLeague(league, {
      name,
      timeZone: entries.text("timeZone"),
      isPublic: entries.has("public"),
    });
    const membership = memberships.get(league.id);
    if (membership) memberships.set(league.id, { ...membership, name });
  }

  return (
    <Form submit="Save the league" done="Saved." onSubmit={save}>
      <Input label="League name" name="name" required defaultValue={profile.name} />
      <Select
        label="Time zone"
        name="timeZone"
        value={profile.timeZone}
        options={[...zones].map((zone) => [zone, zone])}
      />
      <Check
        name="public"
        label="Anyone with the address may see names, games and standings"
        isOn={profile.isPublic}
      />
    </Form>
  );
}
