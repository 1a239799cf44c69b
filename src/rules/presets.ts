export { resolveBuncoRules } from "./bunco/presets.ts";
export { resolveFarkleRules } from "./farkle/resolve.ts";
