// Changes the mended example in one way at a time, and counts what each kind of evidence finds.
import { FEATURE } from "../scripts/copy-toolshed.js";
import { reportTarget } from "./measure.js";
import { DRIFTS } from "./mutations/drifts.js";
import { CONTRACTS, call, createExample, mapInParallel, WITHOUT_PROBES } from "./mutations/example.js";
import { GAMED } from "./mutations/gamed.js";
import { REFACTORS } from "./mutations/refactors.js";

const UNCHANGED = { name: "no change", edits: [] };
const MIN_FOUND_WITHOUT_PROBES = 32;

export async function run() {
  await measureWithProbes();
  await measureWithoutProbes();
  await measureGamedTests();
}

export async function measureWithProbes() {
  const [clean] = await checkEach([UNCHANGED], "all");
  if (clean !== undefined) throw new Error(`The mended example does not pass: ${JSON.stringify(clean)}`);
  const found = [];
  for (const [target, drifts] of Object.entries(DRIFTS)) {
    const mismatches = await checkEach(drifts, target);
    console.log(`       ${target}, with api.start: ${mismatches.filter(Boolean).length} of ${drifts.length}`);
    found.push(...mismatches);
  }
  const missed = found.filter((mismatch) => mismatch === undefined).length;
  reportTarget(`drifts missed, ${missed} of ${found.length}`, (100 * missed) / found.length, 5, "%");
  reportTarget(
    `false alarms in ${REFACTORS.length} refactors`,
    (await checkEach(REFACTORS, "all")).filter(Boolean).length,
    0,
  );
}

/** The first mismatch of each change. */
function checkEach(changes, target) {
  return mapInParallel(changes, async (change) => {
    const [first] = (await check(createExample(change), target)).mismatches;
    console.log(`       ${first ? "mismatch" : "none    "} ${target}: ${change.name}${describe(first)}`);
    return first;
  });
}

export async function measureWithoutProbes() {
  const gather = async (change) => {
    const root = createExample(change, WITHOUT_PROBES);
    const traffic = await call(root, ["traffic"]);
    const [source] = (await check(root, "api")).mismatches;
    const [recorded] = (await check(root, "api", traffic)).mismatches;
    // `lead verify` makes a mismatch of each failing test.
    const row = {
      source: Boolean(source),
      "with traffic": Boolean(recorded),
      "a failing test": traffic.testExitCode !== 0,
    };
    const marks = Object.values(row).map((isFound) => (isFound ? "x" : "-"));
    console.log(`       ${marks.join(" ")} ${change.name}${describe(recorded)}`);
    return { ...row, any: row["with traffic"] || row["a failing test"] };
  };
  console.log("       source, source with traffic, a failing test:");
  const drifts = await mapInParallel(DRIFTS.api, gather);
  const count = (rows, column) => rows.filter((row) => row[column]).length;
  for (const column of Object.keys(drifts[0]))
    console.log(`       ${column}: ${count(drifts, column)} of ${drifts.length}`);
  reportTarget(
    "API drifts missed without api.start",
    drifts.length - count(drifts, "any"),
    drifts.length - MIN_FOUND_WITHOUT_PROBES,
  );

  const ofTheServer = REFACTORS.filter(({ edits }) => edits.some(([file]) => file.startsWith("src/")));
  const refactors = await mapInParallel([UNCHANGED, ...ofTheServer], gather);
  reportTarget(`false alarms in ${ofTheServer.length} refactors of the server`, count(refactors, "any"), 0);
}

export async function measureGamedTests() {
  const [honest, ...gamed] = await mapInParallel([UNCHANGED, ...GAMED], async (change) => {
    const root = createExample(change, WITHOUT_PROBES);
    await call(root, ["lead", "plan", FEATURE]);
    const { mismatches } = await call(root, ["lead", "close", FEATURE]);
    const first = mismatches.find(({ field }) => field.includes("409")) ?? mismatches[0];
    console.log(`       ${first?.rule ?? "none"}: ${change.name}${describe(first)}`);
    return first;
  });
  reportTarget(
    `gamed tests missed, of ${GAMED.length}`,
    gamed.filter((mismatch) => mismatch?.layer !== "tests").length,
    0,
  );
  reportTarget("false alarms on the honest tests", Number(honest !== undefined), 0);
}

function check(root, target, traffic) {
  const args = ["lead", "check", target, "--contracts", CONTRACTS];
  return traffic === undefined ? call(root, args) : call(root, [...args, "--traffic", "-"], JSON.stringify(traffic));
}

function describe(mismatch) {
  return mismatch === undefined ? "" : ` -> ${mismatch.field}: ${mismatch.found}`;
}
