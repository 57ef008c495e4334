import type { DeclaredTest } from "./declared-tests.js";

type Move = Record<"from" | "to", DeclaredTest>;

/** The tests that are now in another file, which the runner never looked at. `findUnseen` picks those that did not run. */
export function listLostMoves(
  before: DeclaredTest[],
  after: DeclaredTest[],
  findUnseen: (moved: DeclaredTest[]) => DeclaredTest[],
): Move[] {
  // Reversed, so that the first of several with one key stays.
  const arrived = exclude(after, before).reverse();
  const index = (key: (test: DeclaredTest) => string): ((test: DeclaredTest) => DeclaredTest | undefined) => {
    const byKey = new Map(arrived.map((test) => [key(test), test]));
    return (test) => byKey.get(key(test));
  };
  const byName = index(({ name }) => name);
  const byBodyInFile = index(({ file, digest }) => `${file}\n${digest}`);
  const byBody = index(({ digest }) => digest);
  const moves = exclude(before, after).flatMap((from) => {
    const to = byName(from) ?? byBodyInFile(from) ?? byBody(from);
    return to === undefined || to.file === from.file ? [] : { from, to };
  });
  const unseen = new Set(findUnseen(moves.map(({ to }) => to)));
  return moves.filter(({ to }) => unseen.has(to));
}

function exclude(tests: DeclaredTest[], others: DeclaredTest[]): DeclaredTest[] {
  const places = new Set(others.map(({ file, name }) => `${file}\n${name}`));
  return tests.filter(
    ({ file, name, isSkipped, isConditional }) => (!isSkipped || isConditional) && !places.has(`${file}\n${name}`),
  );
}
