// A Makefile also holds rules that the tests never reach, and those are the work's to add and change.

const MAKEFILE = /(^|\/)(GNUm|[mM])akefile$|\.mk$/;
/** With its recipe. A pattern, a computed name or a file's path may be reached unnamed, and is no plain rule. */
const PLAIN_RULE = /^(?!\w*akefile\b)(\w[\w-]*) *:(?![:=])[^$\\\n]*(?:\n(?:\t(?:.*\\\n)*.*)?(?=\n|$))*(?=\n|$)/gm;
const COMPUTES_TARGET = /^[^\t\n=]*:(?![:=])(.*\\\n)*.*[$%]|(\$[({]MAKE[)}]|\bmake) .*\$|\$[({]eval\b/m;

/** Takes out of each Makefile the rules that neither these shell lines nor anything that stays mentions. */
export function omitUnreachedRules(scripts: Map<string, string | null>, lines: string[]): void {
  const makefiles = [...scripts].flatMap(([name, text]) =>
    text !== null && MAKEFILE.test(name) ? { name, text: text.replaceAll("\r\n", "\n") } : [],
  );
  if (makefiles.length === 0) return;
  const others = [...lines, ...[...scripts].flatMap(([name, text]) => (MAKEFILE.test(name) ? [] : (text ?? [])))];
  // The first rule is the one that a bare `make` runs.
  const firsts = makefiles.flatMap(({ text }) => /^\w[\w-]*(?= *:(?![:=]))/m.exec(text)?.[0] ?? []);
  let mentioned = new Set(firsts);
  for (let size = -1; size < mentioned.size; ) {
    size = mentioned.size;
    const texts = [...others, ...makefiles.map(({ text }) => keepRules(text, mentioned))];
    mentioned = new Set([...mentioned, ...texts.flatMap((text) => text.match(/\w[\w-]*/g) ?? [])]);
  }
  const kept = makefiles.map(({ name, text }) => ({ name, text: keepRules(text, mentioned) }));
  if (
    [...others.map((text) => text.replaceAll(/^/gm, "\t")), ...kept.map(({ text }) => text)].some((text) =>
      COMPUTES_TARGET.test(text),
    )
  )
    return;
  for (const { name, text } of kept) scripts.set(name, text);
}

function keepRules(text: string, targets: Set<string>): string {
  const keepPhony = (_: string, names: string): string =>
    names
      .split(/\s+/)
      .flatMap((name) => (targets.has(name) ? `.PHONY: ${name}` : []))
      .join("\n");
  return `${text}\n`
    .replaceAll(PLAIN_RULE, (rule, name: string) => (targets.has(name) ? rule : ""))
    .replaceAll(/^\.PHONY *:([\w -]*)$/gm, keepPhony)
    .replaceAll(/(?<!\\\n)^(#.*(?<!\\))?\n/gm, "");
}
