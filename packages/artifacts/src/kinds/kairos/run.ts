import { choice, type Field, integer, list, map, nullable, text, trueFalse, word } from "../../parts/fields.js";
import { type Key, key } from "../../parts/frontmatter.js";
import { EFFORTS, SIZES } from "../../vocabulary.js";
import { defineKind } from "../kind.js";
import { agent, areas, orNone } from "./pipeline-fields.js";

const setting = <T>(field: Field<T>, hint?: string): Key<T> => key(field, { optional: true, hint });
/** Read, and written once it has a value, but no part of a new file. */
const hidden = <T>(field: Field<T>): Key<T> => key(field, { optional: true, when: () => false });

const retries = map({ mode: choice(["auto", "manual"]), maxRetries: integer });

/** A missing key reads as null or empty. Each hint says what that means to a run. */
export const run = defineKind({
  summary: "The settings of a run, and how far it has come. gatewright derive and gatewright run keep it.",
  path: /(?:^|\/)ledger\/run\.md$/i,
  recognises: ({ title, keys }) => title === "runsettings" && keys.length > 0,
  title: "Run Settings",
  keys: {
    effort: setting(choice(EFFORTS)),
    size: setting(choice(SIZES, { aliases: { unknown: null } })),
    epicRef: setting(orNone(map({ key: word, id: integer, groupId: integer }))),
    analysisRef: setting(orNone(word), "the folder of an earlier analysis"),
    run: setting(integer, "1 if missing"),
    started: setting(text, "UTC, such as 2026-03-01T09:30:00Z"),
    scope: setting(text, "the whole issue if missing"),
    earlierRuns: setting(list(word), "such as [run-1]"),
    earlierNames: setting(list(word), "the folder's former names"),
    areas: setting(areas),
    derivation: setting(choice(["on", "off"], { aliases: { true: "on", false: "off" } }), "on | off; off if missing"),
    manualPipeline: setting(choice(["pending", "done"]), "pending | done: saving a pipeline picked by hand"),
    agentDecisions: setting(choice(["derived", "ask"]), "derived | ask; derived if missing"),
    activeAgents: setting(nullable(list(word)), "the agents decided so far"),
    overrides: setting(map({ skip: list(word), add: list(word) }), "{ skip: [], add: [] }"),
    // Older files have a budget for each of two loops, as phase3 and phase4.
    loopPolicy: setting(
      map({ review: retries, phase3: retries, phase4: retries }),
      "{ review: { mode: auto | manual, max_retries: 1 } }",
    ),
    waveGates: setting(choice(["on_signal", "every_wave"]), "on_signal | every_wave; on_signal if missing"),
    phaseGates: setting(choice(["on_signal", "every_gate"]), "on_signal | every_gate; every_gate if missing"),
    runStatus: setting(choice(["in_progress", "stopped", "complete"])),
    inFlight: setting(list(map({ agent: word, step: word, dispatched: text })), "the calls that have not returned"),
    gatePending: setting(word, 'an artifact\'s file name, review-wave, or "-" for none'),
    quickFixMode: setting(trueFalse),
    templateLegacy: setting(trueFalse),
    layeredStage: setting(choice(["red", "green", "verify", "fix", "refactor", "scope", "close"])),
    layeredRound: setting(integer),
    // The last three are ours. True: the file holds replies, but nobody has confirmed the pipeline yet.
    awaitsStart: hidden(trueFalse),
    // True: a person asked to derive in spite of the checklist.
    checklistSetAside: hidden(trueFalse),
    // What a person typed at a gate, which alone is offered for saving to the issue.
    corrections: hidden(
      map({
        size: choice(SIZES),
        effort: choice(EFFORTS),
        epic: word,
        analysis: word,
        areas,
        autoFix: integer,
        skip: list(agent),
        add: list(agent),
      }),
    ),
  },
  body: () => ({}),
});
