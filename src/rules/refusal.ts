export const refusalCodes = [
  "UNAUTHENTICATED",
  "FORBIDDEN",
  "NOT_FOUND",
  "BAD_USER_INPUT",
  "NAME_TAKEN",
  "CONFLICT",
  "LIMIT_EXCEEDED",
  "RATE_LIMITED",
  "UNAVAILABLE",
  "STALE_VERSION",
  "IDEMPOTENCY_KEY_REUSED",
  "GAME_OVER",
  "NOT_YOUR_TURN",
  "WRONG_DICE_COUNT",
  "KEEP_REQUIRED",
  "ILLEGAL_KEEP",
  "CANNOT_BANK",
  "NOTHING_TO_UNDO",
  "ILLEGAL_MOVE",
  "ROUND_NOT_STARTED",
  "CARDS_DO_NOT_ADD_UP",
] as const;
export type RefusalCode = (typeof refusalCodes)[number];

/** A request that was turned down and changed nothing. The message names the cause and the way out. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string) {
    super(message);
    this.code = code;
  }
}

export function refuse(code: RefusalCode, message: string): never {
  throw new Refusal(code, message);
}

export function refuseInput(message: string): never {
  refuse("BAD_USER_INPUT", message);
}

export function refuseMove(message: string): never {
  refuse("ILLEGAL_MOVE", message);
}

/** The engines know players only by number, so a message holds this until `withNames` fills it in. */
export function mention(player: number): string {
  return `player #${player}`;
}

export function withNames(message: string, names: readonly string[]): string {
  return message.replace(/player #(\d+)/g, (mentioned, player) => names[player] ?? mentioned);
}

export function requireWholeNumber(what: string, value: number, min: number, max: number): void {
  if (!Number.isInteger(value) || value < min || value > max) {
    refuseInput(`${what} must be a whole number from ${min} to ${max}, not ${value}.`);
  }
}
