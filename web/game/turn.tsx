import type { VNode } from "preact";
import { figure } from "../ui/format.ts";

/** Whose turn it is. A long name is cut short, so that the dice below it never move. */
export function Turn({ name, does }: { name: string | undefined; does: string }): VNode {
  return (
    <h2 class="turn" aria-live="polite" aria-atomic="true">
      <span>{name}</span> {does}
    </h2>
  );
}

export function AtRisk({ points }: { points: number }): VNode {
  return (
    <p class="at-risk">
      <b>{figure(points)}</b> at risk
    </p>
  );
}
