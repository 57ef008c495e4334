import type { QuestionOption } from "@gatewright/agents";
import { derive, type Pipeline, recordPipeline } from "@gatewright/derive";
import type { AgentName, Gate, Question } from "@gatewright/derive/internal";
import { listWrittenFiles } from "../feature/work-facts.js";
import { PHASE_NAMES, type PhaseName } from "../phase-names.js";
import { AGENT_PHASES } from "../phases/progress.js";
import { findRequest } from "../phases/request.js";
import { ENTRIES, type Entry } from "../workflow/entries.js";
import type { Flow, Work } from "../workflow/flow.js";
import { at, type Key, type ScopeName } from "../workflow/keys.js";

export const CHANGE_OPTION: QuestionOption = {
  id: "change",
  description: 'Change the pipeline, such as "add security-reviewer", "only analysis" or "pick pm, architect"',
  input: { label: "what to change" },
};

/** Applies the rules to the facts as they are now. Once the run has started, the result is kept in run.md. */
export function* deriveAt(flow: Flow, entry: Entry<Pipeline>, gate: Gate, replies: string[] = []): Work<Pipeline> {
  const { feature, trace } = flow;
  const hasStarted = trace.pipeline !== null;
  const pipeline = yield* flow.once(entry, `Derive the pipeline at the ${gate} gate`, async () => {
    const { ref, issueText, labels, epic, issueFailure, prompt } = findRequest(flow) ?? {};
    // What the snapshots saw is added to what the implementer says that it wrote.
    const changedFiles = [...new Set([...trace.changedFiles, ...trace.editedFiles, ...listWrittenFiles(feature)])];
    const derived = await derive({
      ...{ cwd: feature.root, feature: feature.path, ref, issueText, labels, epic, issueFailure, gate, replies },
      prompt: hasStarted ? undefined : prompt,
      facts: trace.changedFiles.size > 0 ? { changedFiles } : undefined,
    });
    if (hasStarted) await recordPipeline(feature, derived);
    return derived;
  });
  if (hasStarted) trace.pipeline = pipeline;
  return pipeline;
}

/** Asks those of derive's questions that have one of the ids, each once, deriving again after every answer. */
export function* settleQuestions(
  flow: Flow,
  key: Key,
  start: Pipeline,
  ids: (Question["id"] & ScopeName)[],
): Work<Pipeline> {
  let pipeline = start;
  for (const id of ids) {
    const question = pipeline.questions.find((each) => each.id === id);
    if (question === undefined) continue;
    const replies = new Map(question.options.map((reply) => [reply.replace(`${id} `, "").replaceAll(" ", "-"), reply]));
    const { option, text } = yield* flow.ask({
      id,
      key: at(key, id),
      text: question.text,
      options: [
        ...(id === "choose-agents" ? [{ id: "recommended", description: "Follow the rules" }] : []),
        ...[...replies].map(([slug, reply]) => ({ id: slug, description: reply })),
        CHANGE_OPTION,
      ],
    });
    flow.log(`question ${id}`, { choice: text ?? option });
    const reply = text ?? replies.get(option);
    if (reply !== undefined) pipeline = yield* deriveAt(flow, ENTRIES.pipeline(at(key, id)), pipeline.gate, [reply]);
  }
  return pipeline;
}

export function willRun(pipeline: Pipeline | null, agent: AgentName): boolean {
  return pipeline?.agents.some(({ name, state }) => name === agent && state === "run") ?? false;
}

/** The decisions taken at this gate, each with the rule that fired, and what derive wants a person to know. */
export function describeDecisions({ gate, agents, notices, questions }: Pipeline): string[] {
  const decided = agents.filter(({ decidedAt }) => gate === "start" || decidedAt === gate);
  return [
    ...decided.map(({ name, state, reason }) => `${state.padEnd(7)} ${name}: ${reason}`),
    ...notices,
    ...listDoubts(questions).map(({ text }) => text),
  ];
}

/** An agent that a reply adds cannot run once its phase is over. */
export function listLateAdditions(before: Pipeline | null, after: Pipeline, phase: PhaseName): string[] {
  return after.agents
    .filter(({ name, state }) => state === "run" && !willRun(before, name))
    .filter(({ name }) => PHASE_NAMES.indexOf(AGENT_PHASES[name]) <= PHASE_NAMES.indexOf(phase))
    .map(({ name }) => `${name} will not run: the ${AGENT_PHASES[name]} phase has done its work.`);
}

/** The questions that are no choice of their own, but a reason for the gate to ask. */
export function listDoubts(questions: Question[]): Question[] {
  const askedApart: Question["id"][] = ["areas", "remaining-areas", "triage", "auto-fix", "manual-qa", "choose-agents"];
  return questions.filter(({ id }) => !askedApart.includes(id));
}
