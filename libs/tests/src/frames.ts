import { unescape as unescapeUrl } from "node:querystring";
import type { FileMention, PathResolver } from "@gatewright/project";

/** Each captures a path and a line. The first that fits a line of text is used. */
const FRAME_SHAPES = [
  /File "(.+)", line (\d+)/,
  /\bat .*? \((.+):(\d+):\d+\)/,
  /\bat (?:async )?([^\s(]\S*):(\d+):\d+/,
  /\sin (.+):line (\d+)/,
  /^\s*([^\s(]+\.\w+)\((\d+),\d+\)/,
  /(?:^|[\s(])([^\s(]+\.[a-z]+):(\d+)/i,
];
/** Python prints the deepest frame last. */
const DEEPEST_LAST = /most recent call last|\.py:\d+: /;
const MAX_LINE_LENGTH = 2000;

/** The project's own frames in a stack trace or a compiler's output, deepest first. */
export function listProjectFrames(output: string, resolvePath: PathResolver): FileMention[] {
  const frames = output.split("\n").flatMap((text) => {
    const frame = parseFrame(text.slice(0, MAX_LINE_LENGTH));
    const path = frame === null ? null : resolvePath(frame.path);
    return frame === null || path === null ? [] : [{ path, line: frame.line }];
  });
  return DEEPEST_LAST.test(output) ? frames.reverse() : frames;
}

function parseFrame(text: string): FileMention | null {
  for (const shape of FRAME_SHAPES) {
    const [, path, line] = shape.exec(text) ?? [];
    if (path !== undefined) return { path: fromUrl(path), line: Number(line) };
  }
  return null;
}

function fromUrl(path: string): string {
  if (!path.startsWith("file://") || !URL.canParse(path)) return path;
  const { pathname } = new URL(path);
  return unescapeUrl(pathname).replace(/^\/(?=[a-z]:)/i, "");
}
