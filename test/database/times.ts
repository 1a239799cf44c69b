// Stores one time and prints how it reads back. A process of its own, so that TZ can be set.
import { connectPostgres } from "../../src/database/postgres.ts";

const [url = "", time = ""] = process.argv.slice(2);
const database = connectPostgres(url);
const [row] = await database.sql<{ id: string }>(
  `INSERT INTO "League" (id, revision, name, "timeZone", "createdAt")
   VALUES (gen_random_uuid(), gen_random_uuid(), 'Times', 'UTC', $1)
   RETURNING id, "createdAt" AS sql, "createdAt"::date AS day,
     localtimestamp = now() AT TIME ZONE 'UTC' AS "defaultIsUtc"`,
  [new Date(time)],
);
const { createdAt } = await database.prisma.league.findUniqueOrThrow({ where: { id: row?.id } });
const [zoned] = await database.prisma.$queryRaw<object[]>`SELECT ${time}::timestamptz AS zoned`;
console.log(JSON.stringify({ ...row, ...zoned, id: undefined, model: createdAt }));
await database.close();
