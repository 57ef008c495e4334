import { expect, test } from "vitest";
import { leadStateSchema } from "../model/lead-state.js";
import { decideVerdict } from "./verdict.js";

const about = { layer: "database", field: "loans.days type", source: "DATABASE CONTRACT", file: null, line: null };
const identity = { rule: "column-type", args: { column: "days", expected: "integer", found: "text" } };
const PASSED = { outcome: "passed", ...about, evidence: "integer" };
const UNCHECKED = { outcome: "unchecked", ...about, reason: "no engine" };
const DRIFT = { outcome: "mismatch", ...about, ...identity, expected: "integer", found: "text" };
const TASK = { ...DRIFT, outcome: "task", layer: "backend", text: "add a driver" };
const CONCERN = { ...DRIFT, outcome: "concern", layer: null, field: "a stray file", why: "Nobody owns it." };
const GAP = { decision: "D1", id: "X1", ...about, ...identity, expected: "integer", found: "text" };

const KEY = "database loans.days type";
const seen = (repeat, turn) => ({ sightings: { [KEY]: { repeat, turn } } });
const said = (kind, key, layer = null) => ({
  answers: [{ id: "H1", key, kind, text: "look again", layer, change: null, turn: null }],
});
const STRAY = "project a stray file";
const BROKEN = { ...CONCERN, field: "test.command" };

// biome-ignore format: one case a line
test.each([
  ["a passed point", [PASSED], {}, "pass"],
  ["an unchecked point", [UNCHECKED], {}, "pass U1"],
  ["a mismatch", [DRIFT], {}, "fix X1/0 >database"],
  ["a mismatch, seen in the last round", [DRIFT], { state: seen(0, 1) }, "fix X1/1 >database"],
  ["a mismatch, seen in this round", [DRIFT], { state: seen(0, 2) }, "fix X1/0 >database"],
  ["a third sighting", [DRIFT], { state: seen(1, 1) }, "human ?X1"],
  ["a sighting after a pass", [DRIFT], { state: seen(1, 1), startsAfresh: true }, "fix X1/0 >database"],
  ["a mismatch in the last round", [DRIFT], { round: 2 }, "human ?X1"],
  ["a third sighting in the last round, for people", [DRIFT], { state: seen(1, 1), round: 2, isCapped: false }, "fix X1/2 >database"],
  ["a task", [TASK], {}, "fix >backend"],
  ["a task in the last round", [TASK], { round: 2 }, "human ?H1"],
  ["a concern beside a mismatch", [DRIFT, CONCERN], {}, "human X1/0 ?H1"],
  ["a concern that was a mismatch", [{ ...CONCERN, wasMismatch: true }], {}, "human ?X1"],
  ["an accepted gap", [DRIFT], { gaps: [GAP] }, "pass"],
  ["an accepted gap, reworded", [{ ...DRIFT, field: "days", found: "a text" }], { gaps: [GAP] }, "pass"],
  ["another value in the same words", [{ ...DRIFT, args: { ...DRIFT.args, found: "blob" } }], { gaps: [GAP] }, "fix X2/0 >database"],
  ["a gap that only names the point", [DRIFT], { gaps: [{ ...GAP, rule: null, found: null }] }, "pass"],
  ["a gap on a broken test command", [BROKEN], { gaps: [{ ...GAP, ...BROKEN }] }, "human ?H1"],
  ["fixed by hand, and still there", [CONCERN], { state: said("fixed", STRAY) }, "human ?H1"],
  ["fixed by hand, where code cannot see", [{ ...CONCERN, closedByAnswer: true }], { state: said("fixed", STRAY) }, "pass"],
  ["an instruction for a layer", [CONCERN], { state: said("instruction", STRAY, "tests") }, "fix >tests"],
  ["an instruction for nobody", [CONCERN], { state: said("instruction", STRAY) }, "human ?H1"],
])("%s", (_name, observations, { state = {}, gaps = [], round = 1, startsAfresh = false, isCapped = true }, expected) => {
  const earlier = leadStateSchema.parse(state);
  const position = { stage: "verify", round, turn: 2, roundLimit: 2, startsAfresh, isCapped };
  const { rows } = decideVerdict(observations, earlier, gaps, position);
  const words = [
    rows.verdict,
    ...rows.mismatches.map(({ id, repeat }) => `${id}/${repeat}`),
    ...rows.needsHuman.map(({ id }) => `?${id}`),
    ...rows.unchecked.map(({ id }) => id),
    ...rows.layersToFix.map((layer) => `>${layer}`),
  ];
  expect(words.join(" ")).toBe(expected);
  expect(earlier).toEqual(leadStateSchema.parse(state));
});
