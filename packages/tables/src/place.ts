/** The file is relative to the project root. Both are null for SQL that a command printed. */
export interface Place {
  file: string | null;
  line: number | null;
}

export const NOWHERE: Place = { file: null, line: null };
