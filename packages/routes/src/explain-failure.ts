/** Words for an error in our own reading of some code, which costs that code and never the report. */
export function explainFailure(error: unknown): string {
  if (error instanceof RangeError) return "it is nested too deeply to follow";
  return `reading it failed with an internal error (${error instanceof Error ? error.message : error})`;
}
