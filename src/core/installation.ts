import manifest from "../../package.json" with { type: "json" };
import { NoInput, object, Text } from "./types.ts";
import { useCase } from "./use-case.ts";

export const getInstallation = useCase({
  description: "Where to reach this Rollbook. Needs no key.",
  input: NoInput,
  output: object("Installation", "One running Rollbook.", {
    version: Text.describe("The release that it runs."),
    webSocketUrl: Text.describe("Where to subscribe, with the graphql-ws protocol."),
    shareUrl: Text.describe("The address to give to other devices."),
  }),
  async run({ services, origin }) {
    return {
      version: manifest.version,
      webSocketUrl: services.webSocketUrl ?? `${origin.replace(/^http/, "ws")}/graphql`,
      shareUrl: services.shareUrl ?? origin,
    };
  },
});
