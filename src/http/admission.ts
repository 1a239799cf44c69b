import { LRUCache } from "lru-cache";
import { callerOf } from "../core/access.ts";
import type { Context } from "../core/context.ts";
import { refuse } from "../rules/refusal.ts";
import { Allowance } from "./rate-limit.ts";

const MOST_ACCOUNTS = 10_000;
/** A revoked key keeps an allowance of its own for about this long, though it opens nothing. */
const KNOWN_KEY_MS = 10 * 60_000;

/** Whose allowance some work comes out of: a valid key's or a person's, or else an address's. */
export interface Account {
  name: string;
  hasKey: boolean;
}

/** Where a request came from. */
export interface Source {
  clientAddress: string;
  /** Makes work wait for its account's turn, where one process serves many callers at once. */
  schedule?<Result>(account: Account, work: () => Promise<Result>): Promise<Result>;
}

export function accountOfAddress(address: string): Account {
  return { name: `address ${address}`, hasKey: false };
}

/** Decides whose request this is, and holds each account to its rate. */
export class Admission {
  readonly #perSecond: number;
  readonly #allowances = new LRUCache<string, Allowance>({ max: MOST_ACCOUNTS });
  readonly #knownKeys = new LRUCache<string, true>({
    max: MOST_ACCOUNTS,
    ttl: KNOWN_KEY_MS,
    // By default the cache sets a timer each millisecond, to keep its clock fresh.
    ttlResolution: 1000,
  });

  /** A rate of 0 lets everything through, and takes each key on trust until it is used. */
  constructor(perSecond: number) {
    this.#perSecond = perSecond;
  }

  async admit<Result>(
    context: Context,
    source: Source,
    work: (account: Account) => Promise<Result>,
  ): Promise<Result> {
    const account = this.accountOfKey(context.holder) ?? (await this.#identify(context, source));
    const allowance = this.#allowances.get(account.name) ?? new Allowance(this.#perSecond);
    this.#allowances.set(account.name, allowance);
    if (!allowance.take()) {
      const who = account.hasKey ? "A key or a person" : "Without a valid key, an address";
      refuse(
        "RATE_LIMITED",
        `${who} may make ${this.#perSecond} requests a second. Wait a second, and send moves in batches.`,
        { limit: Math.ceil(this.#perSecond) },
      );
    }
    return inTurn(source, account, () => work(account));
  }

  /** Gives nothing for a key that this instance has not seen to be valid. */
  accountOfKey(holder: string | undefined): Account | undefined {
    if (holder === undefined) return undefined;
    const isKnown = this.#perSecond === 0 || this.#knownKeys.get(holder);
    return isKnown ? { name: `key ${holder}`, hasKey: true } : undefined;
  }

  /**
   * A new key is looked up whatever its address has spent, and in a queue of its own. Otherwise a
   * stranger could lock out everyone who shares the Wi-Fi.
   */
  async #identify(context: Context, source: Source): Promise<Account> {
    const { holder } = context;
    const address = accountOfAddress(source.clientAddress);
    if (holder === undefined) return address;
    await inTurn(source, { ...address, name: `new keys at ${address.name}` }, async () => {
      if (this.#knownKeys.has(holder)) return;
      await callerOf(context).then(
        () => this.#knownKeys.set(holder, true),
        // The context keeps the failure, for a request that turns out to need the key.
        () => {},
      );
    });
    return this.accountOfKey(holder) ?? address;
  }
}

function inTurn<Result>(
  source: Source,
  account: Account,
  work: () => Promise<Result>,
): Promise<Result> {
  return source.schedule ? source.schedule(account, work) : work();
}
