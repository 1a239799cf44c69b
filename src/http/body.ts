import { refuse } from "../rules/refusal.ts";
import type { HttpRequest } from "./messages.ts";

const decoder = new TextDecoder();

export function textBody({ body }: HttpRequest): string {
  return decoder.decode(body ?? undefined);
}

export function jsonBody(request: HttpRequest): unknown {
  const text = textBody(request);
  try {
    return text === "" ? undefined : JSON.parse(text);
  } catch (error) {
    refuse("BAD_USER_INPUT", `The body is not JSON: ${(error as Error).message}.`);
  }
}
