import { expect, test } from "@jest/globals";
import { Client } from "../support/client.ts";
import { createTestDatabase, describeOnPostgres } from "../support/database.ts";
import { CLI, scratchFolder, serving } from "../support/process.ts";
import { createLeague, OPERATOR_KEY } from "../support/rollbook.ts";

async function resultsUnder(settings, TZ) {
  const { database, url, drop } = await createTestDatabase();
  for (const setting of settings) {
    await database.sql(`ALTER DATABASE ${new URL(url).pathname.slice(1)} SET ${setting}`, []);
  }
  const env = {
    DATABASE_URL: url,
    TZ,
    ROLLBOOK_OPERATOR_KEY: OPERATOR_KEY,
    ROLLBOOK_DATA_DIR: scratchFolder(),
  };
  const server = await serving(process.execPath, [CLI, "serve"], { env });
  try {
    const league = await createLeague(new Client(server.url, OPERATOR_KEY));
    const { season } = await league.post(`${league.path}/seasons`, {
      name: "March",
      startsOn: "2026-03-01",
      endsOn: "2026-03-31",
    });
    const edges = ["03-01T05:59:59", "03-01T06:00:00", "04-01T04:59:59", "04-01T05:00:00"];
    await Promise.all(edges.map((at) => league.buncoWonBy("Ann Bea", { playedAt: `2026-${at}Z` })));
    const farkle = await league.farkle({
      firstPlayerId: league.ids.Ann,
      playedAt: "2026-03-09T01:00:00Z",
    });
    await farkle.roll("11134:111 23 23466");
    await farkle.move("endGameEarly");
    const parts = [
      "seasons",
      "records",
      `games?seasonId=${season.id}`,
      `standings?kind=BUNCO&seasonId=${season.id}`,
      "standings?kind=FARKLE",
      "results.csv?kind=BUNCO",
    ];
    const texts = parts.map(async (part) =>
      (await league.fetch("GET", `${league.path}/${part}`)).text(),
    );
    return (await Promise.all(texts)).map((text) =>
      text.replace(/[0-9a-f-]{36}|Cursor":"[^"]+/g, ""),
    );
  } finally {
    await server.stop();
    await drop();
  }
}

describeOnPostgres("the database's settings and the process's time zone", () => {
  test("never change a result", async () => {
    const odd = [
      "TimeZone = 'Pacific/Kiritimati'",
      "DateStyle = 'German, DMY'",
      "default_transaction_isolation = serializable",
      "extra_float_digits = -10",
    ];
    const plain = await resultsUnder([], "UTC");
    expect(plain[3]).toContain('"gamesPlayed":2');
    expect(await resultsUnder(odd, "Pacific/Pago_Pago")).toEqual(plain);
  });
});
