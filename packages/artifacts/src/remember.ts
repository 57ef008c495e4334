const MOST_TEXTS = 1024;
const LONGEST_TEXT = 120;

/** Keeps a function's answers for short texts: the same headings and names are asked about again and again. */
export function remember<T extends string | boolean>(compute: (text: string) => T): (text: string) => T {
  const answers = new Map<string, T>();
  return (text) => {
    if (text.length > LONGEST_TEXT) return compute(text);
    let answer = answers.get(text);
    if (answer === undefined) {
      if (answers.size === MOST_TEXTS) answers.clear();
      answer = compute(text);
      answers.set(text, answer);
    }
    return answer;
  };
}
