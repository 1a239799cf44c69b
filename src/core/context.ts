import { randomUUID } from "node:crypto";
import DataLoader from "dataloader";
import type { Database } from "../database/database.ts";
import { type Credential, holderOf } from "./credential.ts";
import type { Log } from "./log.ts";
import { groupBy } from "./plain.ts";
import type { SignIn } from "./sign-in.ts";

/** What a subscriber follows. */
export interface Topic {
  kind: "game" | "league";
  id: string;
}

/** What one running instance of Rollbook is made of. */
export interface Services {
  database: Database;
  operatorKey: string;
  /** Left out while sign-in is off. */
  signIn?: SignIn;
  log: Log;
  /** Where subscribers and other devices connect, if not at the address that a request came to. */
  webSocketUrl?: string;
  shareUrl?: string;
  /** Called after a change to a watched topic is stored. It must neither fail nor keep the write waiting. */
  announce?(topic: Topic): Promise<void>;
  /** Hands a stored order to the solver, on the same terms. Without it, no rules are solved. */
  solve?(key: string): Promise<void>;
}

interface Arrival {
  credential: Credential | undefined;
  origin: string;
  requestId?: string;
}

/** One request: who sent it, and what it has learned so far. */
export class Context {
  readonly services: Services;
  readonly database: Database;
  /** Who sent it: the hash of a key, or a person. The key or the token itself is not kept. */
  readonly holder: string | undefined;
  readonly origin: string;
  readonly requestId: string;
  /** Set once the answer may depend on who the caller is, and not only on her role. */
  isPersonal = false;
  // Not a # field: Apollo copies the context, and would leave it behind.
  private readonly learned = new Map<unknown, unknown>();

  constructor(services: Services, { credential, origin, requestId = randomUUID() }: Arrival) {
    this.services = services;
    this.database = services.database;
    this.holder = credential && holderOf(credential);
    this.origin = origin;
    this.requestId = requestId;
  }

  once<Value>(learn: (context: Context) => Value): Value {
    if (!this.learned.has(learn)) this.learned.set(learn, learn(this));
    return this.learned.get(learn) as Value;
  }

  /** After a change, what was learned before it may no longer hold. */
  forget(): void {
    this.learned.clear();
  }
}

/** Gathers the look-ups that a request makes together into one call, so queries do not grow with rows. */
export function batched<Key, Value>(
  loadAll: (context: Context, keys: readonly Key[]) => Promise<readonly Value[]>,
): (context: Context, key: Key) => Promise<Value> {
  const createLoader = (context: Context): DataLoader<Key, Value> =>
    new DataLoader((keys) => loadAll(context, keys));
  return (context, key) => context.once(createLoader).load(key);
}

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

/** Text that is no UUID names nothing, and must not reach a `uuid` column. */
export function isId(text: string): boolean {
  return UUID.test(text);
}

export function batchedById<Row extends { id: string }>(
  loadAll: (context: Context, ids: string[]) => Promise<readonly Row[]>,
): (context: Context, id: string) => Promise<Row | undefined> {
  return batched(async (context, ids: readonly string[]) => {
    const rows = await loadAll(context, ids.filter(isId));
    const byId = new Map(rows.map((row) => [row.id, row]));
    return ids.map((id) => byId.get(id));
  });
}

/** For look-ups that also take arguments: one call for all the ids that share theirs. */
export function batchedByArguments<Arguments, Value>(
  loadAll: (context: Context, ids: string[], shared: Arguments) => Promise<(id: string) => Value>,
): (context: Context, id: string, shared: Arguments) => Promise<Value> {
  const load = batched(async (context, wanted: readonly (readonly [string, Arguments])[]) => {
    const nameOf = ([, shared]: (typeof wanted)[number]): string => JSON.stringify(shared);
    const finders = new Map<string, Promise<(id: string) => Value>>();
    for (const [name, group] of groupBy(wanted, nameOf)) {
      finders.set(name, loadAll(context, [...new Set(group.map(([id]) => id))], group[0][1]));
    }
    return Promise.all(
      wanted.map(async (each) => (await finders.get(nameOf(each)))?.(each[0]) as Value),
    );
  });
  return (context, id, shared) => load(context, [id, shared]);
}
