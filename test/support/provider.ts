import { join } from "node:path";
import { afterAll, beforeAll } from "@jest/globals";
import { reservePort } from "../../scripts/ports.ts";
import { Issuer, newSigningKey } from "./issuer.ts";
import { node24, ROOT, serving } from "./process.ts";
import { useRollbook } from "./rollbook.ts";

/** `oidc-provider` on loopback, with one public client that uses the code flow with PKCE. */
export class TestProvider extends Issuer {
  #process;

  /** After a stop, it comes back at the same address. */
  protected async listen() {
    const { clientId, audience, key } = this;
    const port = this.issuer ? Number(new URL(this.issuer).port) : await reservePort();
    this.#process = await serving(await node24(), [
      join(ROOT, "test/support/provider-server.mjs"),
      JSON.stringify({ port, clientId, audience, keys: [key] }),
    ]);
    return this.#process.url;
  }

  async stop() {
    await this.#process?.stop();
  }

  /** Signs with a new key from now on, and withdraws the old one. */
  async rotateKeys() {
    await this.stop();
    this.key = newSigningKey();
    await this.start();
  }
}

/** Starts a provider for the tests of one file. Call it before `useRollbook({ signIn: provider.settings })`. */
export function useProvider(provider = new TestProvider()) {
  beforeAll(() => provider.start());
  afterAll(() => provider.stop());
  return provider;
}

/** Rollbook with sign-in on, for tests that need people but no real provider. */
export function useRollbookWithPeople() {
  const issuer = useProvider(new Issuer());
  return Object.assign(useRollbook({ signIn: issuer.settings }), { issuer });
}
