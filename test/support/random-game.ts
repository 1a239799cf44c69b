import { randomUUID } from "node:crypto";
import { expect } from "@jest/globals";
import { Refusal, Scorebook, toQueuedMove } from "../../src/rules/index.ts";
import { between, pick } from "./random.ts";
import { randomBuncoRules } from "./random-bunco.ts";
import { randomFarkleRules } from "./random-farkle.ts";
import { randomInstant, randomMove } from "./random-move.ts";

/** A game under random rules, played on the server and in a scorebook of the test's own at once. */
export class RandomGame {
  client;
  book;
  /** By number. Those after `entered` have yet to join. */
  playerIds;
  entered;
  #random;

  static async start(league, playerIds, random) {
    const isBunco = random() < 0.5;
    const entered = between(random, isBunco ? 4 : 2, Math.min(playerIds.length, isBunco ? 9 : 4));
    const rules = isBunco ? randomBuncoRules(random) : randomFarkleRules(random);
    const client = await league[isBunco ? "bunco" : "farkle"]({
      playerIds: playerIds.slice(0, entered),
      rules,
      playedAt: randomInstant(random),
      ...(rules.fuzzyDiePassesOn === "CHOSEN_FACES" && { fuzzyDieRoll: [1, 2, 3] }),
    });
    const book = Scorebook.start((await client.get("/scorebook")).setup);
    const game = Object.assign(new RandomGame(), { client, book, playerIds, entered });
    game.#random = random;
    return game;
  }

  /** Sends random moves in batches of random size. The server must refuse just what the scorebook does. */
  async play(count) {
    let queue = [];
    for (let made = 1; made <= count; made++) {
      const move = this.#nextMove();
      const madeAt = Date.UTC(2026, 0, 1) + between(this.#random, 0, 60_000);
      queue.push(
        toQueuedMove(move, this.playerIds, {
          idempotencyKey: randomUUID(),
          madeAt: new Date(madeAt).toISOString(),
        }),
      );
      const code = this.#codeOfRefusal(move, madeAt);
      const isLast = made === count || (this.book.status !== "IN_PROGRESS" && this.#random() < 0.4);
      if (code || isLast || this.#random() < 0.1) {
        const { refusal, game } = await this.client.client.post(
          `/v1/games/${this.client.id}/moves`,
          { moves: queue },
        );
        expect([refusal?.code, game.version]).toEqual([code, this.book.version]);
        queue = [];
      }
      if (isLast) return;
    }
  }

  #nextMove() {
    const random = this.#random;
    const move = randomMove(this.book, random);
    // The server numbers a newcomer herself, with the next number.
    if (move.kind !== "JOIN" || move.player < this.entered) return move;
    return {
      ...move,
      player: this.entered < this.playerIds.length ? this.entered : pick(random, [0, 1]),
    };
  }

  #codeOfRefusal(move, madeAt) {
    try {
      this.book.play(move, { madeAt });
      if (move.kind === "JOIN") this.entered = Math.max(this.entered, move.player + 1);
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return error.code;
      throw error;
    }
  }
}
