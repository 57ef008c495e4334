import fc from "fast-check";
import { expect, test } from "vitest";
import { locateSpec } from "../workspace/find-spec.js";
import { decide } from "./decide.js";
import { findFirstFindingId } from "./records.js";

const paths = locateSpec("/project", "2026-01-01-topic");

const OPTIONS = {
  "spec-issue": ["reject", "amend"],
  "external-blocker": ["cleared", "changed", "not-now"],
  "blocked-attempt": ["continue", "changed", "not-now"],
  "finding-gate": ["fix-again", "accept-risk", "incomplete"],
  land: ["merge", "push", "pr", "keep"],
};

const STOPS = [{}, {}, { specIssue: "x" }, { externalBlocker: "x" }, { specIssue: "x", externalBlocker: "x" }];
const FIXED = { status: "issues", fix: "DONE", changesBehavior: true };
const OUTCOMES = {
  implementer: [null, ...Array(4).fill({ status: "DONE" }), ...STOPS.map((stop) => ({ status: "BLOCKED", ...stop }))],
  reviewer: [
    null,
    { status: "clean" },
    { ...FIXED, changesBehavior: false },
    ...Array(12).fill(FIXED),
    ...STOPS.slice(2).map((stop) => ({ status: "issues", ...stop })),
    ...STOPS.map((stop) => ({ status: "issues", fix: "BLOCKED", ...stop })),
  ],
};

/** The workflow as a machine with counters, where the controller derives everything from the records. */
class Model {
  expected = { type: "dispatch", role: "implementer" };
  role = "implementer";
  fixes = 0;
  findings = 0;
  hasStoppedShort = false;

  receive({ status, fix, changesBehavior, specIssue, externalBlocker }) {
    this.role = this.expected.role;
    const hadStoppedShort = this.hasStoppedShort;
    this.hasStoppedShort = false;
    if (this.role === "implementer") this.fixes = 0;
    if (status === "issues") this.findings += 1;
    if (fix === "DONE") this.fixes += 1;

    if (status === "DONE") this.send("reviewer");
    else if (status === "clean" || (fix === "DONE" && !changesBehavior)) this.ask("land");
    else if (fix === "DONE" && this.fixes >= 3) this.ask("finding-gate");
    else if (fix === "DONE") this.send("reviewer");
    else if (specIssue) this.ask("spec-issue");
    else if (externalBlocker) this.ask("external-blocker");
    else {
      this.hasStoppedShort = true;
      if (hadStoppedShort) this.ask("blocked-attempt");
      else this.send(this.role);
    }
  }

  answer(id, option) {
    if (id === "land") this.expected = { type: "land", choice: option };
    else if (option === "accept-risk") this.ask("land");
    else if (option === "amend" || option === "changed") {
      this.fixes = 0;
      this.hasStoppedShort = false;
      this.send(this.role, { mayResume: id === "spec-issue" || id === "external-blocker" });
    } else
      this.send(this.role, { isRejected: option === "reject", mayResume: option === "reject" || option === "cleared" });
  }

  send(role, { isRejected = false, mayResume = false } = {}) {
    this.expected = { type: "dispatch", role, isRejected, mayResume };
  }

  ask(id) {
    this.expected = { type: "ask", id };
  }
}

function createState() {
  const repositories = [{ path: paths.root, branch: paths.branch, changes: [] }];
  const work = [{ path: paths.root, tip: "tip", into: "main" }];
  const proposal = { source: "edited", faults: [] };
  const empty = { records: [], entries: [], calls: [], answers: [], pending: null, testCommand: null };
  return { ...empty, paths, isPrepared: true, repositories, work, testChanges: [], proposal };
}

function summarize({ type, role, specIssueRejected = false, resume, question, choice }) {
  return { type, role, isRejected: specIssueRejected, mayResume: resume !== undefined, id: question?.id, choice };
}

function playDispatch(state, model, { role, specIssueRejected = false }, outcome) {
  const name = `d${state.records.length}`;
  const id = findFirstFindingId(state.records);
  expect(id).toBe(`F${model.findings + 1}`);
  const findings = outcome?.status === "issues" ? [{ id }] : [];
  const blank = { fix: null, specIssue: null, externalBlocker: null, remaining: null, priorFindings: [] };
  const result = outcome && { ...blank, ...outcome, role, findings };
  const call = { id: name, state: "ended" };
  state.records.push({ type: "dispatch", role, name });
  state.calls.push(call);
  state.pending = { name, role, specIssueRejected, result, faults: [] };

  const { type, failure } = decide(state);
  expect([type, failure === null]).toEqual(["judge", result !== null]);
  Object.assign(call, result ? { verdict: "accepted" } : { verdict: "failed", failure });
  if (result === null) {
    model.expected.mayResume = false;
    return;
  }
  expect(decide(state)).toMatchObject({ type: "adopt", name });
  state.records.push({ type: "result", name, ...result });
  Object.assign(state, { pending: null, fixesChangedBehavior: outcome.changesBehavior ?? false });
  model.receive(outcome);
}

function playQuestion(state, model, { id, key }, option) {
  state.answers.push({ id, key, option });
  const { type } = decide(state);
  if (option === "not-now" || option === "incomplete") {
    expect(type).toBe("incomplete");
    // The next command has forgotten such an answer.
    state.answers.pop();
    return;
  }
  if (option === "accept-risk") {
    expect(type).toBe("accept-risk");
    state.records.push({ type: "risk-acceptance" });
  } else if (option === "amend" || option === "changed") {
    expect(type).toBe("amend-spec");
    state.records.push({ type: "spec-amendment" });
  }
  model.answer(id, option);
}

test("any sequence of results and answers takes the routes of the model", () => {
  const chosen = new Set();
  const walk = (dice) => {
    const [state, model] = [createState(), new Model()];
    for (const die of dice) {
      const action = decide(state);
      const pick = (list) => list[die % list.length];
      expect(summarize(action)).toMatchObject(model.expected);
      if (action.type === "land") return;
      if (action.type === "dispatch") playDispatch(state, model, action, pick(OUTCOMES[action.role]));
      else {
        const { id, options } = action.question;
        expect(options.map((option) => option.id)).toEqual(OPTIONS[id]);
        chosen.add(`${id}=${pick(OPTIONS[id])}`);
        playQuestion(state, model, action.question, pick(OPTIONS[id]));
      }
    }
  };
  fc.assert(fc.property(fc.array(fc.noBias(fc.nat()), { minLength: 40, maxLength: 40 }), walk), {
    seed: 7,
    numRuns: 500,
  });
  expect(chosen.size, "every option of every question was taken").toBe(Object.values(OPTIONS).flat().length);
});
