// `migration.ts NAME` writes the next migration; `migration.ts --check` fails if one is needed.
// Both compare the schema with the migrations in memory, so they need no server and no download.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { PGlite } from "@electric-sql/pglite";
import {
  bindMigrationAwareSqlAdapterFactory,
  ColumnTypeEnum as Column,
  type ColumnType,
  type SqlQuery,
  type SqlResultSet,
} from "@prisma/driver-adapter-utils";
import type { SchemaEngine } from "@prisma/schema-engine-wasm";
import { Database } from "../src/database/database.ts";
import { migrate } from "../src/database/migrate.ts";
import { readMigrations } from "../src/database/migrations.ts";
import { poolFor, startPglite } from "../src/database/pglite.ts";

const SCHEMA = "prisma/schema.prisma";
const MIGRATIONS = "prisma/migrations";

// By PostgreSQL's type ids. Any other type is text.
const COLUMN_TYPES: Record<number, ColumnType> = {
  16: Column.Boolean,
  18: Column.Character,
  20: Column.Int64,
  21: Column.Int32,
  23: Column.Int32,
  26: Column.Int64,
  1002: Column.CharacterArray,
  1003: Column.TextArray,
  1009: Column.TextArray,
};

const [argument = ""] = process.argv.slice(2);
if (argument === "--check") await checkDrift();
else if (/^\w+$/.test(argument)) await writeMigration(argument);
else fail("Name the migration in letters, digits and underscores: npm run migration -- add_notes");

async function checkDrift(): Promise<void> {
  const sql = await missingSql();
  if (sql) fail(`The migrations lack this. Run npm run migration -- NAME.\n\n${sql}`);
  else console.log("The migrations match the schema.");
}

async function writeMigration(name: string): Promise<void> {
  mkdirSync(MIGRATIONS, { recursive: true });
  const sql = await missingSql();
  if (!sql) return fail("The migrations already match the schema.");
  const number = String(readMigrations(MIGRATIONS).length + 1).padStart(4, "0");
  const folder = join(MIGRATIONS, `${number}_${name}`);
  mkdirSync(folder);
  writeFileSync(join(folder, "migration.sql"), `${sql.trimEnd()}\n`);
  writeFileSync(join(MIGRATIONS, "migration_lock.toml"), 'provider = "postgresql"\n');
  console.log(`Wrote ${join(folder, "migration.sql")}`);
}

/** What would turn a fully migrated database into the schema, if anything. */
async function missingSql(): Promise<string | null> {
  const content = readFileSync(SCHEMA, "utf8");
  const files = [{ path: SCHEMA, content }];
  const pglite = await startPglite();
  const database = new Database(poolFor(pglite), () => pglite.close());
  try {
    await migrate(database, MIGRATIONS);
    const adapter = catalogReader(pglite);
    const Engine = await loadSchemaEngine();
    const engine = await Engine.new({ datamodels: [[SCHEMA, content]] }, () => {}, adapter);
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir: "prisma" },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? null : stdout;
  } finally {
    await database.close();
  }
}

/** Prisma's own adapter refuses the types of PostgreSQL's catalog, which is all that a diff reads. */
function catalogReader(pglite: PGlite): object {
  const identity = { provider: "postgres", adapterName: "catalog" } as const;
  const connection = {
    ...identity,
    getConnectionInfo: () => ({ supportsRelationJoins: true }),
    dispose: async () => {},
    executeRaw: readOnly,
    executeScript: readOnly,
    startTransaction: readOnly,
    async queryRaw({ sql, args }: SqlQuery): Promise<SqlResultSet> {
      const { fields, rows } = await pglite.query<unknown[]>(sql, args, { rowMode: "array" });
      return {
        columnNames: fields.map(({ name }) => name),
        columnTypes: fields.map(({ dataTypeID }) => COLUMN_TYPES[dataTypeID] ?? Column.Text),
        rows,
      };
    },
  };
  return bindMigrationAwareSqlAdapterFactory({
    ...identity,
    connect: async () => connection,
    connectToShadowDb: readOnly,
  });
}

function readOnly(): never {
  throw new Error("A diff should only read.");
}

/** The package's entry point imports a .wasm file, which Node 20 cannot do. */
async function loadSchemaEngine(): Promise<typeof SchemaEngine> {
  const glueUrl = import.meta.resolve("@prisma/schema-engine-wasm/schema_engine_bg");
  const glue = await import(glueUrl);
  const wasm = readFileSync(new URL("schema_engine_bg.wasm", glueUrl));
  const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": glue });
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
  glue.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
  return glue.SchemaEngine;
}

declare const WebAssembly: {
  instantiate(
    bytes: Buffer,
    imports: object,
  ): Promise<{ instance: { exports: { __wbindgen_start(): void } } }>;
};

function fail(message: string): void {
  console.error(message);
  process.exitCode = 1;
}
