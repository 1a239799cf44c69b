import type { Socket } from "node:net";
import { type Account, accountOfAddress, type Source } from "../http/admission.ts";
import { limits } from "../limits.ts";
import { Refusal } from "../rules/refusal.ts";
import { type Drops, FairQueue } from "./fair-queue.ts";

/** About what Node keeps for each of these, apart from its contents. */
export const overheadBytes = {
  connection: 8 * 1024,
  request: 8 * 1024,
  subscription: 1024,
  /** A piece of a body, or a WebSocket's message. */
  chunk: 256,
} as const;

const HUNG_UP = new Refusal("UNAVAILABLE", "The connection closed before the request's turn came.");

/** The server's open connections, which share one thread and one budget of memory. */
export class Clients {
  readonly queue = new FairQueue();
  readonly #bySocket = new Map<Socket, Client>();
  #heldBytes = 0;

  add(socket: Socket): void {
    const client = new Client(socket, this.queue, (bytes) => this.#count(bytes));
    this.#bySocket.set(socket, client);
    socket.once("close", () => {
      client.disconnect();
      this.#bySocket.delete(socket);
    });
    client.hold(overheadBytes.connection);
  }

  /** Gives nothing once the socket has closed. */
  get(socket: Socket): Client | undefined {
    return this.#bySocket.get(socket);
  }

  #count(bytes: number): void {
    this.#heldBytes += bytes;
    if (bytes <= 0) return;
    while (this.#heldBytes > limits.serverHeldBytes) this.#greediest().disconnect();
  }

  /** The largest connection of the account that holds most. All who lack a key count as one at first. */
  #greediest(): Client {
    const all = [...this.#bySocket.values()];
    const group = heaviest(all, ({ account }) => account.hasKey && account.name);
    const ofAccount = heaviest(group, ({ account }) => account.name);
    return ofAccount.reduce((most, each) => (each.heldBytes > most.heldBytes ? each : most));
  }
}

/** Of the clients that share a key, those that hold most between them. */
function heaviest(clients: readonly Client[], keyOf: (client: Client) => unknown): Client[] {
  const totals = new Map<unknown, number>();
  for (const client of clients) {
    totals.set(keyOf(client), (totals.get(keyOf(client)) ?? 0) + client.heldBytes);
  }
  const [key] = [...totals].reduce((most, each) => (each[1] > most[1] ? each : most));
  return clients.filter((client) => keyOf(client) === key);
}

/** One connection, over HTTP or as a WebSocket, and the memory that the server holds for it. */
export class Client implements Source {
  readonly clientAddress: string;
  /** That of its latest request. */
  account: Account;
  heldBytes = 0;
  readonly #socket: Socket;
  readonly #queue: FairQueue;
  readonly #onHold: (bytes: number) => void;
  readonly #drops: Drops = new Set();
  #isConnected = true;

  constructor(socket: Socket, queue: FairQueue, onHold: (bytes: number) => void) {
    this.clientAddress = socket.remoteAddress ?? "";
    this.account = accountOfAddress(this.clientAddress);
    this.#socket = socket;
    this.#queue = queue;
    this.#onHold = onHold;
  }

  readonly schedule = <Result>(account: Account, work: () => Promise<Result>): Promise<Result> => {
    this.account = account;
    return this.#isConnected
      ? this.#queue.run(account, work, this.#drops)
      : Promise.reject(HUNG_UP);
  };

  /** Going over a limit disconnects this client, or a greedier one. */
  hold(bytes: number): void {
    if (!this.#isConnected) return;
    if (this.heldBytes + bytes > limits.connectionHeldBytes) {
      this.disconnect();
      return;
    }
    this.heldBytes += bytes;
    this.#onHold(bytes);
  }

  release(bytes: number): void {
    this.hold(-bytes);
  }

  disconnect(): void {
    this.release(this.heldBytes);
    this.#isConnected = false;
    for (const drop of this.#drops) drop(HUNG_UP);
    this.#drops.clear();
    this.#socket.destroy();
  }
}
