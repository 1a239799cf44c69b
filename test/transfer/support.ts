export async function download(league, file) {
  const response = await league.fetch("GET", `${league.path}/${file}`);
  const text = Buffer.from(await response.arrayBuffer()).toString();
  if (!response.ok) throw new Error(text);
  return { text, lines: text.split("\r\n").slice(1, -1), headers: response.headers };
}

const CSV = { "content-type": "text/csv" };

export function importResults(league, csv, query = "kind=BUNCO") {
  return league.post(`${league.path}/results.csv?${query}`, csv, CSV);
}

export function importRoster(league, csv, query = "") {
  return league.post(`${league.path}/roster.csv?${query}`, csv, CSV);
}
