import { limits } from "../../limits.ts";
import { refuseInput } from "../../rules/refusal.ts";
import type { Sheet } from "./sheet.ts";
import { readText } from "./text-file.ts";

const ZIP_SIGNATURE = "PK\x03\x04";
/** A word processor's own format, or a web page, which some programs save under the name .xls. */
const MARKUP = /^\s*(\{\\rtf|%PDF-|<(!doctype|\?xml|html|meta|table)\b)/i;
// Left to choose among all encodings, the detector takes a short list of Spanish names for Greek.
const ENCODINGS = ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-16-be"];

/** The sheets of a file, from its bytes in base64. A `csv` that is still here came beside them. */
export async function openFile(
  { csv, file }: { csv?: string; file?: string },
  isHeading: (cell: string) => boolean,
): Promise<Sheet[]> {
  if (file === undefined || csv !== undefined) {
    refuseInput("Give either `file` or `csv`.", { field: "file" });
  }
  const bytes = Buffer.from(file, "base64");
  if (bytes.toString("latin1", 0, ZIP_SIGNATURE.length) === ZIP_SIGNATURE) {
    return (await import("./workbook.ts")).readWorkbook(bytes);
  }
  const text = await decode(bytes);
  if (text === undefined || text.includes("\0") || MARKUP.test(text)) {
    refuseInput(
      'The file is neither plain text nor an .xlsx workbook. Save it as .xlsx or "CSV UTF-8".',
      {
        field: "file",
      },
    );
  }
  return [await readText(text, isHeading)];
}

/** Undefined if the bytes are not text. */
async function decode(bytes: Buffer): Promise<string | undefined> {
  const [{ chardet }, iconv] = await Promise.all([import("jschardet"), import("iconv-lite")]);
  const options = { includeEncodings: ENCODINGS, maxBytes: limits.bodyBytes };
  const { encoding } = chardet.detect(bytes, options);
  return encoding === null ? undefined : iconv.decode(bytes, encoding);
}
