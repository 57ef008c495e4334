/**
 * Whether a test's title contains a name, with case, spacing and punctuation aside.
 * The name must begin and end where words do, so `AC-1` is not in `AC-12`.
 */
export function createTitleMatcher(title: string): (name: string) => boolean {
  const words = splitWords(title);
  const letters = words.join("");
  const edges = new Set([0]);
  let offset = 0;
  for (const word of words) {
    offset += word.length;
    edges.add(offset);
  }
  return (name) => {
    const wanted = splitWords(name).join("");
    if (wanted === "") return false;
    for (let at = letters.indexOf(wanted); at !== -1; at = letters.indexOf(wanted, at + 1)) {
      if (edges.has(at) && edges.has(at + wanted.length)) return true;
    }
    return false;
  };
}

function splitWords(text: string): string[] {
  const spaced = text
    .replaceAll(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replaceAll(/(\p{Lu})(\p{Lu}\p{Ll})/gu, "$1 $2")
    // `AC-1 2 loans` is not `AC-12`.
    .replaceAll(/(?<=\d)[^\p{L}\d]+(?=\d)/gu, " ¦ ");
  return spaced.toLowerCase().match(/\p{L}+|\d+|¦/gu) ?? [];
}
