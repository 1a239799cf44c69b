export type Log = (
  level: "info" | "error",
  message: string,
  details?: Record<string, unknown>,
) => void;

/** One JSON object a line, which CloudWatch and `jq` can both query. */
export const logAsJson: Log = (level, message, details) => {
  console[level](JSON.stringify({ time: new Date().toISOString(), level, message, ...details }));
};
