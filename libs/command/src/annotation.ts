import { appendFileSync } from "node:fs";
import { removeControlCharacters } from "./format.js";

export interface Annotation {
  severity: "error" | "warning" | "notice";
  title: string;
  message: string;
  file?: string | null;
  line?: number | null;
  column?: number | null;
}

/** For each step, GitHub shows ten annotations of a severity, and a summary of 1 MiB. */
const ANNOTATIONS_SHOWN = 10;
const SUMMARY_BYTES = 900_000;

/**
 * The workflow commands for the log. Where GitHub would drop some, the last that it shows says so. Inside a job, all of
 * them are also added to the step's summary.
 */
export function reportToGithub(heading: string, annotations: Annotation[]): string[] {
  const masked = annotations.map((one) => ({
    ...one,
    title: removeControlCharacters(one.title),
    message: removeControlCharacters(one.message),
  }));
  const summaryFile = process.env.GITHUB_STEP_SUMMARY;
  if (summaryFile) appendFileSync(summaryFile, formatSummary(heading, masked));
  const place = summaryFile ? "the job's summary and the log" : "the log";
  return (["error", "warning", "notice"] as const).flatMap((severity) => {
    const own = masked.filter((one) => one.severity === severity);
    if (own.length <= ANNOTATIONS_SHOWN) return own.map(formatAnnotation);
    const message = `GitHub shows no more annotations. See ${place} for the other ${own.length - ANNOTATIONS_SHOWN + 1}.`;
    return own.toSpliced(ANNOTATIONS_SHOWN - 1, 0, { severity, title: "More", message }).map(formatAnnotation);
  });
}

function formatSummary(heading: string, annotations: Annotation[]): string {
  const toCell = (text: string): string => text.replaceAll(/[\\`*_[\]<>|&~$@#:]/g, "\\$&").replaceAll(/\s+/g, " ");
  let bytes = 0;
  const rows = annotations
    .map(({ severity, title, message, file, line }) => {
      const cells = [severity, [file, line].filter(Boolean).join(":"), title, message];
      return `| ${cells.map(toCell).join(" | ")} |\n`;
    })
    .filter((row) => {
      bytes += Buffer.byteLength(row);
      return bytes <= SUMMARY_BYTES;
    });
  const table = rows.length === 0 ? "" : `| Level | Where | What | Message |\n|---|---|---|---|\n${rows.join("")}\n`;
  const rest = rows.length < annotations.length ? `The log has ${annotations.length - rows.length} more.\n\n` : "";
  return `### ${toCell(heading)}\n\n${table}${rest}`;
}

/** One GitHub Actions workflow command. The escapes are those of the runner's own toolkit. */
export function formatAnnotation({ severity, title, message, file, line, column }: Annotation): string {
  const properties = Object.entries({ file, line, col: column, title }).flatMap(([name, value]) =>
    value ? [`${name}=${String(value).replaceAll(/[%\r\n:,]/g, encodeURIComponent)}`] : [],
  );
  return `::${severity} ${properties.join(",")}::${message.replaceAll(/[%\r\n]/g, encodeURIComponent)}`;
}
