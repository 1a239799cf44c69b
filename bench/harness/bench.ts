import pg from "pg";

export interface Options {
  quick?: boolean;
  only?: string[];
  profile?: boolean;
}

export interface Database {
  url: string;
  query<Row>(text: string, values?: unknown[]): Promise<Row[]>;
}

/** What every section works with: the options, a PostgreSQL server, and things to shut down. */
export class Bench {
  readonly options: Options;
  readonly #serverUrl: string;
  readonly #cleanUps: (() => unknown)[] = [];
  #databases = 0;

  constructor(serverUrl: string, options: Options) {
    this.#serverUrl = serverUrl;
    this.options = options;
  }

  /** The full amount, or the small one under `--quick`. */
  sized<Amount>(full: Amount, quick: Amount): Amount {
    return this.options.quick ? quick : full;
  }

  /** Those whose names contain any word given to `--only`. */
  chosen<Named extends { name: string }>(all: readonly Named[]): Named[] {
    const { only = [""] } = this.options;
    return all.filter(({ name }) => only.some((word) => name.includes(word)));
  }

  async newDatabase(): Promise<Database> {
    const name = `bench_${++this.#databases}`;
    await this.#connect("postgres").query(`CREATE DATABASE ${name}`);
    return this.#connect(name);
  }

  /** Has something undone when the section ends, however it ends. */
  defer(cleanUp: () => unknown): void {
    this.#cleanUps.push(cleanUp);
  }

  async release(): Promise<void> {
    for (const cleanUp of this.#cleanUps.splice(0).reverse()) await cleanUp();
  }

  #connect(name: string): Database {
    const url = new URL(`/${name}`, this.#serverUrl).href;
    const pool = new pg.Pool({ connectionString: url, max: 2 });
    this.defer(() => pool.end());
    return { url, query: async (text, values) => (await pool.query(text, values)).rows };
  }
}
