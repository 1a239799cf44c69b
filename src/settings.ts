import { X509Certificate } from "node:crypto";
import * as z from "zod";
import { limits } from "./limits.ts";

const wholeNumber = z.string().regex(/^\d+$/, "must be a whole number").transform(Number);

const Environment = z.object({
  PORT: wholeNumber.refine((port) => port <= 65_535, "must be at most 65535").default(4000),
  HOST: z.string().default("127.0.0.1"),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "must start with postgresql://")
    .optional(),
  DATABASE_CA_CERT: z
    .string()
    .refine(isCertificate, "must be the text of a PEM certificate, with its line breaks")
    .optional(),
  ROLLBOOK_DATA_DIR: z.string().default(".rollbook"),
  ROLLBOOK_OPERATOR_KEY: z
    .string()
    .regex(/^[!-~]{24,}$/, "must be 24 characters or more, without spaces")
    .optional(),
  ROLLBOOK_RATE_LIMIT: wholeNumber.default(limits.requestsPerSecond),
  ROLLBOOK_SOLVING: z.enum(["on", "off"], "must be on or off").default("on"),
  ROLLBOOK_CORS_ORIGINS: z
    .string()
    .transform((origins) => (origins === "*" ? undefined : origins.split(/[\s,]+/).map(asOrigin)))
    .optional(),
  ROLLBOOK_OIDC_ISSUER: z
    .string()
    .refine(isSafeAddress, "must be an https:// address, or an http:// one on this computer")
    .optional(),
  ROLLBOOK_OIDC_AUDIENCE: z
    .string()
    .regex(/[^\s,]/, "must name an audience")
    .transform((audiences) => audiences.split(/[\s,]+/).filter(Boolean))
    .optional(),
});

const CompleteEnvironment = Environment.refine(
  (settings) => !settings.ROLLBOOK_OIDC_ISSUER === !settings.ROLLBOOK_OIDC_AUDIENCE,
  { path: ["ROLLBOOK_OIDC_ISSUER"], error: "and ROLLBOOK_OIDC_AUDIENCE must be set together" },
);

export type Settings = z.output<typeof Environment>;

/** An empty variable counts as unset. An error names the variable and never its value, which may be secret. */
export function readSettings(
  variables: Record<string, string | undefined> = process.env,
): Settings {
  const parsed = CompleteEnvironment.safeParse(
    Object.fromEntries(Object.entries(variables).filter(([, value]) => value)),
  );
  if (parsed.success) return parsed.data;
  throw new Error(
    parsed.error.issues.map(({ path, message }) => `${path.join()} ${message}.`).join(" "),
  );
}

/** Whoever can alter a provider's answers can forge its tokens, so plain HTTP is only for loopback. */
export function isSafeAddress(address: string): boolean {
  if (!URL.canParse(address)) return false;
  const { protocol, hostname } = new URL(address);
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
  return protocol === "https:" || (protocol === "http:" && isLoopback);
}

/** An address that is copied from a browser ends in a slash, which the `Origin` header never has. */
function asOrigin(address: string): string {
  return address.replace(/\/$/, "");
}

function isCertificate(text: string): boolean {
  try {
    new X509Certificate(text);
    return true;
  } catch {
    return false;
  }
}
