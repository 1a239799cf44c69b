// What starting a game and entering one from paper have in common.
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Kind } from "rollbook/rules";
import { randomKey } from "../device/random.ts";
import { leagueHref } from "../device/route.ts";
import { Select } from "../ui/fields.tsx";
import { presets } from "../ui/rule-words.ts";
import { useLeague } from "./context.ts";

interface RulesChoiceProps {
  kind: Kind;
  /** Empty for the league's house rules. */
  preset: string;
  onChoose(preset: string): void;
}

export function RulesChoice({ kind, preset, onChoose }: RulesChoiceProps): VNode {
  const options = [["", "The league's house rules"] as const, ...Object.entries(presets[kind])];
  return <Select label="Rules" options={options} value={preset} onChoose={onChoose} />;
}

/** Sends a mutation that opens a game, and goes to it. Sending the same again never opens a second. */
export function useOpenGame(): (
  mutation: string,
  preset: string,
  input: object,
  view?: string,
) => Promise<void> {
  const { api, id } = useLeague();
  const keys = useRef(new Map<string, string>()).current;
  return async (mutation, preset, input, view = "") => {
    const request = JSON.stringify([mutation, preset, input]);
    const idempotencyKey = keys.get(request) ?? randomKey();
    keys.set(request, idempotencyKey);
    const { game } = await api.mutate<{ game: { id: string } }>(
      mutation,
      { ...input, leagueId: id, rules: preset ? { preset } : undefined, idempotencyKey },
      "game { id }",
    );
    location.replace(leagueHref(id, "games", game.id, view));
  };
}
