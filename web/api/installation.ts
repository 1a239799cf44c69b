import { Api } from "./client.ts";

export interface Installation {
  webSocketUrl: string;
  shareUrl: string;
}

export async function loadInstallation(): Promise<Installation> {
  const { installation } = await new Api().query<{ installation: Installation }>(
    "{ installation { webSocketUrl shareUrl } }",
  );
  return installation;
}
