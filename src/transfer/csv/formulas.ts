// A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe comes first.
// Text that already starts with apostrophes gains one too, so that reading it back is exact.
const FORMULA = /^'*[=+\-@＝＋－＠]/;

export function defused(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function undefused(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
