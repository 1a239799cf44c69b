import { randomUUID } from "node:crypto";

/** A refusal, from either API. Match it with `rejects.toMatchObject({ code })`. */
export class Refused extends Error {
  code;

  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export function dice(faces) {
  return [...faces].map(Number);
}

/** Calls a running Rollbook with one key, or none. */
export class Client {
  url;
  key;

  constructor(url, key?) {
    this.url = url;
    this.key = key;
  }

  fetch(method, path, body?, headers = {}) {
    return fetch(this.url + path, {
      method,
      headers: {
        "content-type": "application/json",
        ...(this.key && { authorization: `Bearer ${this.key}` }),
        ...headers,
      },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
  }

  async rest(method, path, body?, headers?) {
    const response = await this.fetch(method, path, body, headers);
    // Parsed here, not by `response.json()`, so that the objects belong to jest's realm.
    const answer = JSON.parse(await response.text());
    if (!response.ok) throw new Refused(answer.code, answer.detail);
    return answer;
  }

  get(path) {
    return this.rest("GET", path);
  }

  post(path, body = {}, headers?) {
    return this.rest("POST", path, body, headers);
  }

  async graphql(query, variables = {}) {
    const response = await this.fetch("POST", "/graphql", { query, variables });
    const { data, errors } = JSON.parse(await response.text());
    if (errors) throw new Refused(errors[0].extensions.code, errors[0].message);
    return data;
  }

  /** Runs a mutation by its name, and gives the `selection` of its payload. */
  async mutate(name, input, selection = "__typename") {
    const type = `${name[0].toUpperCase()}${name.slice(1)}Input`;
    return (
      await this.graphql(
        `mutation ($input: ${type}!) { ${name}(input: $input) { ${selection} } }`,
        { input },
      )
    )[name];
  }

  game(id) {
    return new GameClient(this, id);
  }
}

export class GameClient {
  client;
  id;

  constructor(client, id) {
    this.client = client;
    this.id = id;
  }

  /** Makes a move through GraphQL, with an idempotency key of its own unless given one. */
  move(name, input = {}, selection = "move { number } game { version status }") {
    return this.client.mutate(
      name,
      { gameId: this.id, idempotencyKey: randomUUID(), ...input },
      selection,
    );
  }

  /** Rolls in turn, as in `roll("114 236")`. In Farkle, `"11345:11"` rolls and keeps. */
  async roll(rolls, input = {}) {
    let payload = {};
    for (const roll of rolls.split(" ")) {
      const [rolled, keep] = roll.split(":").map(dice);
      payload = await this.move("submitRoll", { dice: rolled, keep, ...input });
    }
    return payload;
  }

  /** The game, or a part of it such as `/rounds`, through REST. */
  get(part = "") {
    return this.client.get(`/v1/games/${this.id}${part}`);
  }

  async query(selection) {
    return (
      await this.client.graphql(`query ($id: ID!) { game(id: $id) { ${selection} } }`, {
        id: this.id,
      })
    ).game;
  }
}
