/** For a router to which braces are plain text. This is how a request would have to spell them. */
export function escapeBraces(path: string): string {
  return path.replaceAll("{", "%7B").replaceAll("}", "%7D");
}

/** With a slash between them, but none at the end unless it is written. */
export function appendPath(prefix: string, path: string): string {
  return path === "" ? prefix : `${prefix}/${path.replace(/^\//, "")}`;
}
