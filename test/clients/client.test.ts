import { gzipSync } from "node:zlib";
import { describe, expect, test } from "@jest/globals";
import { build } from "esbuild";
import { buildSchema, getNamedType } from "graphql";
import { Rollbook } from "rollbook/client";
import { ROOT } from "../support/process.ts";
import { useRollbook } from "../support/rollbook.ts";
import { Project, read } from "./project.ts";

const rollbook = useRollbook();

const clientOf = ({ url, key }, options = {}) => new Rollbook({ url, key, ...options });
const failureOf = (call) =>
  call.then(
    () => "It succeeded.",
    (error) => error,
  );

/** A `fetch` that meets each of these mishaps in turn, and then works. It keeps what it was asked to send. */
function meeting(...mishaps) {
  const sent = [];
  const send = (url, request) => {
    sent.push({ ...request, at: Date.now() });
    return (mishaps.shift() ?? fetch)(url, request);
  };
  return { sent, fetch: send };
}
const loseAnswer = async (url, request) => {
  await fetch(url, request);
  throw new TypeError("Failed to fetch");
};
const answer =
  (status, body, headers = {}) =>
  async () =>
    new Response(body, { status, headers });
const limited = (seconds) =>
  answer(429, '{"errors":[{"message":"Wait.","extensions":{"code":"RATE_LIMITED"}}]}', {
    "retry-after": seconds,
  });

describe("the package", () => {
  test("a TypeScript program compiles against it, and none of its mistakes does", async () => {
    const project = new Project();
    await project.compile("client.ts", "--module", "nodenext");
    const { url, key, id } = await rollbook.league();
    expect(await project.node(["client.js", url, key, id])).toBe(
      "IN_PROGRESS\nAnn\nBea\nCat\nDot\nCat rolled 1-1-4.\nVersion 1\n",
    );
  });

  test.each([
    ["{ Rollbook }", 8_000],
    ["*", 40_000],
  ])(
    "a browser's bundle of %s has none of the server, and is under %i bytes gzipped",
    async (names, limit) => {
      const { outputFiles, metafile } = await build({
        stdin: { contents: `export ${names} from "rollbook/client"`, resolveDir: ROOT },
        absWorkingDir: ROOT,
        bundle: true,
        minify: true,
        format: "esm",
        metafile: true,
        write: false,
      });
      const allowed =
        /^<stdin>$|^dist\/(client|rules)\/|node_modules\/(graphql-ws|@preact\/signals-core)\//;
      expect(Object.keys(metafile.inputs).filter((file) => !allowed.test(file))).toEqual([]);
      expect(gzipSync(outputFiles[0].text).length).toBeLessThan(limit);
    },
  );

  test("every mutation takes one input that is named after it and has an idempotency key, as `mutate` assumes", () => {
    const mutations = buildSchema(read("schema.graphql")).getMutationType().getFields();
    for (const { name, args } of Object.values(mutations)) {
      const input = `input: ${name[0].toUpperCase()}${name.slice(1)}Input!`;
      expect(args.map((arg) => `${arg.name}: ${arg.type}`)).toEqual([input]);
      expect(getNamedType(args[0].type).getFields()).toHaveProperty("idempotencyKey");
    }
  });
});

describe("calls", () => {
  test("one argument can have a value for each field, and text in it stays text", async () => {
    const league = await rollbook.league();
    const client = clientOf(league);
    const name = 'Zoe") { id } #';
    await client.mutate("addPlayers", { leagueId: league.id, names: [name] });
    const nodes = { name: true, id: false };
    const selection = {
      "one: players": { $: { first: 1, after: null }, nodes },
      "all: players": { $: { first: 3 }, nodes },
    };
    expect(await client.query("league", { id: league.id }, selection)).toEqual({
      one: { nodes: [{ name: "Ann" }] },
      all: { nodes: [{ name: "Ann" }, { name: "Bea" }, { name }] },
    });
  });

  test("a refusal has its code and details, and is not sent again", async () => {
    const league = await rollbook.league();
    const game = await league.bunco();
    const { sent, fetch } = meeting();
    const input = { gameId: game.id, dice: [1, 2, 3], expectedVersion: 7 };
    expect(await failureOf(clientOf(league, { fetch }).mutate("submitRoll", input))).toMatchObject({
      name: "ApiError",
      code: "STALE_VERSION",
      details: { currentVersion: 0 },
      isTemporary: false,
    });
    expect(sent).toHaveLength(1);
  });

  test.each([
    [{}, { nmae: true }, "GRAPHQL_VALIDATION_FAILED", 'Did you mean "name"'],
    [
      {},
      { games: { $: { frist: 1 }, nodes: { id: true } } },
      "GRAPHQL_VALIDATION_FAILED",
      'Did you mean "first"',
    ],
    [{ key: "“pasted”" }, { name: true }, "UNAUTHENTICATED", "not a key"],
    [{ fetch: answer(404, "<html>"), retries: 0 }, { name: true }, "OFFLINE", "Check the address"],
  ])(
    "a mistake in plain JavaScript is explained: %j %j",
    async (options, selection, code, words) => {
      const league = await rollbook.league();
      const error = await failureOf(
        clientOf(league, options).query("league", { id: league.id }, selection),
      );
      expect([error.code, error.message]).toEqual([code, expect.stringContaining(words)]);
    },
  );

  test("a write whose answers are lost counts once, and each attempt has a fresh token", async () => {
    const league = await rollbook.league();
    const game = await league.bunco();
    const { sent, fetch } = meeting(loseAnswer, answer(503, '{"message":"Service Unavailable"}'));
    let tokens = 0;
    const client = clientOf(league, { fetch, key: async () => ++tokens && league.key });
    const roll = () =>
      client.mutate(
        "submitRoll",
        { gameId: game.id, dice: [1, 1, 4] },
        { game: { version: true } },
      );
    expect(await roll()).toEqual({ game: { version: 1 } });
    expect([sent.length, tokens]).toEqual([3, 3]);
    expect(await roll()).toEqual({ game: { version: 2 } });
  });

  test("a write that ran out of retries counts once when it is sent with its error's key", async () => {
    const league = await rollbook.league();
    const client = clientOf(league, { fetch: meeting(loseAnswer).fetch, retries: 0 });
    const input = { leagueId: league.id, names: ["Cat"] };
    const { code, isTemporary, idempotencyKey } = await failureOf(
      client.mutate("addPlayers", input),
    );
    expect([code, isTemporary]).toEqual(["OFFLINE", true]);
    const again = await client.mutate(
      "addPlayers",
      { ...input, idempotencyKey },
      { players: { name: true } },
    );
    expect(again.players).toEqual([{ name: "Cat" }]);
  });

  test("it waits as long as it is told to, unless that is very long", async () => {
    const ask = (fetch) =>
      clientOf(rollbook.as(), { fetch }).query("installation", {}, { version: true });
    const { sent, fetch } = meeting(limited("1"));
    await ask(fetch);
    expect(sent[1].at - sent[0].at).toBeGreaterThan(1000);
    expect((await failureOf(ask(meeting(limited("3600")).fetch))).code).toBe("RATE_LIMITED");
  });
});

describe("paging", () => {
  test("reads each page only when it is reached, through aliases and fragments", async () => {
    const league = await rollbook.league();
    const game = await league.bunco();
    for (const dice of ["236", "345", "456", "234", "256"]) await game.roll(dice);
    const { sent, fetch } = meeting();
    const selection = {
      "... on BuncoGame": { "log: moves": { $: { first: 2 }, nodes: { number: true } } },
    };
    const pagesByMove = [];
    for await (const { number } of clientOf(league, { fetch }).paginate(
      "game",
      { id: game.id },
      selection,
    )) {
      pagesByMove.push(`${number}:${sent.length}`);
    }
    expect(pagesByMove.join(" ")).toBe("1:1 2:1 3:2 4:2 5:3");
  });

  test("ends at the cursor `before`, and gives nothing twice", async () => {
    const league = await rollbook.league();
    const game = await league.bunco();
    await game.roll("236 345 456 234 256");
    const before = (await game.get("/moves?first=4")).pageInfo.endCursor;
    const selection = { moves: { $: { first: 2, before }, nodes: { number: true } } };
    const numbers = [];
    for await (const { number } of clientOf(league).paginate("game", { id: game.id }, selection)) {
      if (numbers.push(number) > 5) break;
    }
    expect(numbers).toEqual([1, 2, 3]);
  });

  test("refuses a selection that leads to no one list", async () => {
    const league = await rollbook.league();
    const selection = { name: true, players: { nodes: { name: true } } };
    const players = clientOf(league).paginate("league", { id: league.id }, selection);
    await expect(players.next()).rejects.toThrow("select one field at each level");
  });
});
