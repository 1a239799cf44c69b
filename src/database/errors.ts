export class FolderInUse extends Error {
  constructor(folder: string) {
    super(
      `The data folder ${folder} is in use by another Rollbook process. ` +
        "Stop that one, or set ROLLBOOK_DATA_DIR to another folder.",
    );
  }
}

// Prisma passes on an error's code, but not its class.
export class ServerSilent extends Error {
  readonly code = "SERVER_SILENT";
  override message = "The database server did not answer in time.";
}

export class EmbeddedCrashed extends Error {
  readonly code = "EMBEDDED_CRASHED";

  constructor(options: ErrorOptions) {
    super("The embedded database crashed. It restarts once its disk works and has room.", options);
  }
}

const DISK_FULL = "53100";
const STARTING_UP = "57P03";

const UNAVAILABLE_CODES = new Set([
  // The network
  ...["ECONNREFUSED", "ECONNRESET", "ECONNABORTED", "EPIPE", "ETIMEDOUT"],
  ...["EHOSTUNREACH", "EHOSTDOWN", "ENETUNREACH", "ENETDOWN", "ENOTFOUND", "EAI_AGAIN"],
  // PostgreSQL or a pooler: connection failures
  ...["08000", "08001", "08003", "08004", "08006", "08007"],
  // Shutting down, crashed, starting up, or read-only after a failover
  ...["57P01", "57P02", STARTING_UP, "25006"],
  // Out of disk, memory or connections
  ...["53000", DISK_FULL, "53200", "53300"],
  // The server's timeouts: statement, lock, idle session, idle transaction, transaction
  ...["57014", "55P03", "57P05", "25P03", "25P04"],
  // Prisma's names for the same, which it gives in place of the original code
  ...["DatabaseNotReachable", "ConnectionClosed", "SocketTimeout"],
  // The errors above
  ...["SERVER_SILENT", "EMBEDDED_CRASHED"],
]);

// pg gives these no code, and Prisma gives its timeouts the code of any misused transaction.
const UNAVAILABLE_MESSAGES = [
  /^Connection terminated/,
  /^timeout (expired|exceeded when trying to connect)$/,
  /^Client .* is not queryable$/,
  /^Transaction API error: (Unable to start a transaction|.* expired transaction)/m,
];

const CONNECT_TIMEOUT = /^(timeout expired|Connection terminated due to connection timeout)$/;

/** The database is away, overloaded or full. A write that fails this way may still have been stored. */
export function isUnavailable(error: unknown): boolean {
  return layersOf(error).some(
    (layer) =>
      codesOf(layer).some((code) => UNAVAILABLE_CODES.has(code)) ||
      UNAVAILABLE_MESSAGES.some((pattern) => pattern.test(String(layer.message))) ||
      // PgBouncer reports all its troubles as a fatal protocol violation.
      (layer.code === "08P01" && layer.severity === "FATAL"),
  );
}

/** The server is slow to let a client in, as a paused one is while it resumes. */
export function mayBeStarting(error: unknown): boolean {
  return (
    hasCode(error, STARTING_UP, "SERVER_SILENT") ||
    layersOf(error).some(({ message }) => CONNECT_TIMEOUT.test(String(message)))
  );
}

export function isDiskFull(error: unknown): boolean {
  return hasCode(error, DISK_FULL, "ENOSPC");
}

export function isUniqueViolation(error: unknown): boolean {
  return hasCode(error, "23505");
}

/** A deadlock or a serialization failure: the transaction was rolled back, and can be tried again. */
export function isTransactionConflict(error: unknown): boolean {
  return hasCode(error, "40P01", "40001");
}

/** When every address of a host refuses, as both of localhost's may, Node's error has no message of its own. */
export function reasonOf(error: Error): string {
  return error instanceof AggregateError ? error.errors.map(reasonOf).join(", ") : error.message;
}

function hasCode(error: unknown, ...codes: string[]): boolean {
  return layersOf(error)
    .flatMap(codesOf)
    .some((code) => codes.includes(code));
}

interface Layer {
  code?: unknown;
  originalCode?: unknown;
  kind?: unknown;
  severity?: unknown;
  message?: unknown;
  cause?: unknown;
  meta?: { driverAdapterError?: unknown };
}

/** An error, and those that it wraps. */
function layersOf(error: unknown): Layer[] {
  if (typeof error !== "object" || error === null) return [];
  const layer: Layer = error;
  return [layer, ...layersOf(layer.cause ?? layer.meta?.driverAdapterError)];
}

function codesOf({ code, originalCode, kind }: Layer): string[] {
  return [code, originalCode, kind].filter((each) => typeof each === "string");
}
