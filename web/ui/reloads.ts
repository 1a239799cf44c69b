import { signal } from "@preact/signals";

/** Rises whenever what is on screen may be out of date. */
export const reloads = signal(0);

export function reloadAll(): void {
  reloads.value++;
}

addEventListener("online", reloadAll);
addEventListener("visibilitychange", () => document.hidden || reloadAll());
