import { hash, randomBytes } from "node:crypto";

export function newSecret(): string {
  return `rb_${randomBytes(24).toString("base64url")}`;
}

/** Keys are long and random, so a fast hash is enough to make a leaked table useless. */
export function hashSecret(secret: string): string {
  return hash("sha256", secret);
}

/** Hashes the key in an `Authorization` value, with or without its `Bearer`. */
export function keyHashOf(authorization: string | null | undefined): string | undefined {
  const secret = authorization?.replace(/^\s*bearer\b/i, "").trim();
  return secret ? hashSecret(secret) : undefined;
}
