import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect } from "@jest/globals";
import { reservePort } from "../../scripts/ports.ts";
import { SignIn } from "../../src/core/sign-in.ts";
import { connectPostgres } from "../../src/database/postgres.ts";
import { startServer } from "../../src/local/server.ts";
import { audit } from "./audit.ts";
import { Client } from "./client.ts";
import { createTestDatabase, type TestDatabase } from "./database.ts";

export const OPERATOR_KEY = "an-operator-key-for-the-tests";
const PUBLIC_DIR = fileURLToPath(new URL("../../dist/public", import.meta.url));

/** One running instance, reached over HTTP as users reach it. */
export class Instance {
  url = "";
  database;
  logged = [];
  close;
  /** Where sign-in is on, the provider whose tokens it takes. */
  issuer;

  async start(database, { signIn = {}, ...options } = {}) {
    this.database = database;
    const log = (level, message, details) => this.logged.push({ level, message, ...details });
    const server = await startServer(
      { database, operatorKey: OPERATOR_KEY, signIn: SignIn.from(signIn), log },
      {
        host: "127.0.0.1",
        port: await reservePort(),
        rateLimit: 0,
        publicDir: PUBLIC_DIR,
        ...options,
      },
    );
    this.url = `http://127.0.0.1:${server.port}`;
    this.close = () => server.close();
    return this;
  }

  as(key?) {
    return new Client(this.url, key);
  }

  get operator() {
    return this.as(OPERATOR_KEY);
  }

  league(names?, timeZone?) {
    return createLeague(this.operator, names, timeZone);
  }

  /** Someone new, signed in. */
  async person() {
    return this.as(await this.issuer.token());
  }

  /** Someone new, who has accepted an invitation to the league. */
  async member(league, role, more = {}) {
    const { secret } = await league.post(`${league.path}/invitations`, { role, ...more });
    const person = await this.person();
    const { membership } = await person.post("/v1/me/memberships", { secret });
    return Object.assign(person, { memberId: membership.id });
  }

  /** How many statements the database is sent while `action` runs. */
  async countStatements(action) {
    const { pool } = this.database;
    const spied = new Set<{ query }>();
    let count = 0;
    const spy = (client) => {
      if (spied.has(client)) return;
      spied.add(client);
      client.query = (...args) => {
        count++;
        return Object.getPrototypeOf(client).query.apply(client, args);
      };
    };
    pool.on("acquire", spy);
    await action().finally(() => {
      pool.off("acquire", spy);
      for (const client of spied) delete client.query;
    });
    return count;
  }
}

/** A new league with these players. Its methods use the organizer's key, or its creator's token. */
export async function createLeague(operator, names = "Ann Bea", timeZone = "America/Chicago") {
  const { league, organizerKey } = await operator.post("/v1/leagues", {
    name: "Tuesdays",
    timeZone,
  });
  const created = new TestLeague(operator.url, organizerKey ?? operator.key, league.id);
  if (names) await created.add(names);
  return created;
}

export class TestLeague extends Client {
  id;
  /** Players' ids by name. */
  ids: Record<string, string> = {};

  constructor(url, key, id) {
    super(url, key);
    this.id = id;
  }

  get path() {
    return `/v1/leagues/${this.id}`;
  }

  async add(names, more = {}) {
    const { players } = await this.post(`${this.path}/players`, {
      names: names.split(" "),
      ...more,
    });
    for (const { id, name } of players) this.ids[name] = id;
  }

  idsOf(names?) {
    return names ? names.split(" ").map((name) => this.ids[name]) : Object.values(this.ids);
  }

  /** A client with a new key of this role. */
  async keyFor(role) {
    const { secret, accessKey } = await this.post(`${this.path}/keys`, { role });
    return Object.assign(new Client(this.url, secret), { keyId: accessKey.id });
  }

  bunco(input = {}) {
    return this.#start("bunco", input);
  }

  farkle(input = {}) {
    return this.#start("farkle", input);
  }

  async #start(kind, input) {
    const { game } = await this.post(`${this.path}/${kind}-games`, {
      playerIds: this.idsOf(),
      idempotencyKey: randomUUID(),
      ...input,
    });
    return this.game(game.id);
  }

  /** A whole Bunco game in which the first of the players rolls six Buncos. */
  async buncoWonBy(names, input = {}) {
    const game = await this.bunco({ playerIds: this.idsOf(names), ...input });
    await game.roll("111 222 333 444 555 666");
    return game;
  }

  async standings(kind = "BUNCO", query = "") {
    return (await this.get(`${this.path}/standings?kind=${kind}&${query}`)).nodes;
  }
}

/**
 * Starts Rollbook on a fresh database for the tests of one file, and fails them if it logs an error,
 * or if what they stored does not verify and restore.
 * On PostgreSQL, `another()` starts a second instance that shares only the database.
 */
export function useRollbook(options = {}, createDatabase = createTestDatabase) {
  const others: Instance[] = [];
  let testDatabase: TestDatabase;
  const rollbook = Object.assign(new Instance(), {
    async another() {
      const other = await new Instance().start(connectPostgres(testDatabase.url), options);
      others.push(other);
      return other;
    },
  });
  beforeAll(async () => {
    testDatabase = await createDatabase();
    await rollbook.start(testDatabase.database, options);
  });
  afterAll(async () => {
    for (const instance of [rollbook, ...others]) await instance.close();
    for (const { database } of others) await database.close();
    await audit(testDatabase.database).finally(() => testDatabase.drop());
    const logged = [rollbook, ...others].flatMap((instance) => instance.logged);
    expect(logged.filter(({ level }) => level === "error")).toEqual([]);
  });
  return rollbook;
}
