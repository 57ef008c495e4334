export interface DatabaseError {
  /** The SQLSTATE, such as `42703`. */
  code: string;
  message: string;
}

export interface ServedDatabase {
  env: Record<string, string | undefined>;
  /** Remembers the rows as they are now. */
  saveRows(): Promise<void>;
  /** Puts those rows back, so that no probe depends on an earlier one. */
  restoreRows(): Promise<void>;
  /** The errors that the app was sent since the last call. */
  takeErrors(): DatabaseError[];
  close(): Promise<void>;
}
