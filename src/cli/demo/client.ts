import { randomUUID } from "node:crypto";

export interface Client {
  get<Answer>(path: string): Promise<Answer>;
  post<Answer>(path: string, body: object): Promise<Answer>;
}

export function clientFor(url: string, key: string): Client {
  async function send<Answer>(method: string, path: string, body?: object): Promise<Answer> {
    const response = await fetch(url + path, {
      method,
      headers: { Authorization: `Bearer ${key}`, "Idempotency-Key": randomUUID() },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${path} failed: ${await response.text()}`);
    return (await response.json()) as Answer;
  }
  return { get: (path) => send("GET", path), post: (path, body) => send("POST", path, body) };
}
