/** The content security policy of an HTML page. */
export function policyFor(path: string, webSocketUrl: string): string {
  const isConsole = /^\/(graphql|docs)\b/.test(path);
  return policyAllowing((isConsole ? consoleSources : pageSources)(new URL(webSocketUrl).origin));
}

function policyAllowing(sources: readonly string[]): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    ...sources,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}

function pageSources(webSocketOrigin: string): string[] {
  return [
    "style-src 'self'",
    "img-src 'self' data: blob:",
    `connect-src 'self' ${webSocketOrigin}`,
    "manifest-src 'self'",
    "worker-src 'self'",
  ];
}

function consoleSources(webSocketOrigin: string): string[] {
  return [
    // GraphiQL and RapiDoc both write styles into the page.
    "style-src 'self' 'unsafe-inline'",
    "img-src data:",
    "font-src data:",
    `connect-src 'self' ${webSocketOrigin}`,
  ];
}
