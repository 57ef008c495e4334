import { identifyTest, type TestName } from "./find-results.js";

/** Groups of items that share no test, so that a failure in one run is one item's. */
export function listBatches<Item extends { senders: TestName[] }>(items: Item[]): Item[][] {
  const batches: Item[][] = [];
  for (const item of items) {
    const batch = batches.find((others) => others.every((other) => !shareTest(item.senders, other.senders)));
    if (batch === undefined) batches.push([item]);
    else batch.push(item);
  }
  return batches;
}

/** A request of nobody's may be any test's, and a hook's is that of every test in its file. */
function shareTest(some: TestName[], others: TestName[]): boolean {
  const all = [...some, ...others];
  if (all.some(({ test }) => test === null)) return true;
  const hooked = new Set(all.filter(({ inHook }) => inHook).map(({ testFile }) => testFile));
  const identify = (name: TestName): string => (hooked.has(name.testFile) ? `${name.testFile}` : identifyTest(name));
  const known = new Set(some.map(identify));
  return others.some((name) => known.has(identify(name)));
}
