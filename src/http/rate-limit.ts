import { LRUCache } from "lru-cache";
import { refuse } from "../rules/refusal.ts";

const BURST_SECONDS = 2;
const MOST_CALLERS = 10_000;

/** Counts each caller's requests on this instance alone. A rate of 0 lets everything through. */
export function rateLimiter(perSecond: number): (caller: string) => void {
  if (perSecond === 0) return () => {};
  const busyUntil = new LRUCache<string, number>({ max: MOST_CALLERS });
  return (caller) => {
    const now = Date.now();
    const until = Math.max(busyUntil.get(caller) ?? 0, now) + 1000 / perSecond;
    if (until - now > BURST_SECONDS * 1000) {
      refuse(
        "RATE_LIMITED",
        `A key may make ${perSecond} requests a second. Wait a second, and send moves in batches.`,
      );
    }
    busyUntil.set(caller, until);
  };
}
