/** What an import leads to. An unresolved one points into the project, at nothing that could be found. */
export type Resolution = { kind: "project"; files: string[] } | { kind: "package" } | { kind: "unresolved" };

/** Paths are relative to the project's root, with forward slashes. */
export interface ProjectSource {
  files: Iterable<string>;
  /** For a caller that would rather not list every file. Then `files` needs only the manifests of a workspace. */
  has?(file: string): boolean;
  read(file: string): string;
}
