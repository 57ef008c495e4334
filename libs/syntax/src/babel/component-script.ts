const SCRIPT = /<!--[\s\S]*?-->|(<script\b(?:"[^"]*"|'[^']*'|[^>"'])*>)([\s\S]*?)<\/script\s*>/g;

/** True for Vue and Svelte files. */
export function isComponent(path: string): boolean {
  return /\.(vue|svelte)$/i.test(path);
}

/** A component's scripts, on their own lines, and a path that names their dialect. Any other file stays as it is. */
export function extractScript(path: string, source: string): { path: string; text: string } {
  if (!isComponent(path)) return { path, text: source };
  const keepLines = (text: string): string => text.replace(/[^\n]+/g, "");
  let text = "";
  let end = 0;
  let dialect = "js";
  for (const { 1: tag, 2: code = "", index } of source.matchAll(SCRIPT)) {
    if (tag === undefined || /\btype=["'](?!module|text\/(java|type)script)/.test(tag)) continue;
    text += `${keepLines(source.slice(end, index + tag.length))};${code}`;
    end = index + tag.length + code.length;
    dialect = /\blang=["']?(tsx?)\b/.exec(tag)?.[1] ?? dialect;
  }
  return { path: `${path}.${dialect}`, text };
}
