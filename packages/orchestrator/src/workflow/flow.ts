// A workflow is a generator that reads like a script and performs nothing. To decide the next step it is run from
// its first line: whatever the journal already holds is returned at once, and the first thing that it lacks is yielded.
// The generator is then dropped. So running and resuming are one code path, as long as a workflow branches only on
// what `once`, `observe` and `ask` return, and never on a file that may change later.
import type { Answer, History, Question, QuestionOption, Reply, Step } from "@gatewright/agents";
import type { FeatureFolder } from "@gatewright/artifacts/node";
import type { Entry } from "./entries.js";
import { type Records, toStored } from "./records.js";
import { createTrace, type LogLine, type Trace } from "./trace.js";

export interface Ending {
  complete: boolean;
  reason: string;
}

export type Work<T> = Generator<Step<Ending>, T, void>;

export interface Setting {
  feature: FeatureFolder;
  journalFolder: string;
  records: Records;
  /** Whether an agent judges the points that code leaves unchecked. */
  judge: boolean;
  notify(message: string): void;
}

const STOP: QuestionOption = { id: "stop", description: "Stop here; the same command asks again", transient: true };

export class Flow {
  readonly trace: Trace = createTrace();
  /** Read for the first time in this replay. They go into the journal before the step that was decided on them. */
  readonly observations = new Map<string, { entry: Entry<unknown>; value: unknown; keep?(): void }>();
  private clock = "";
  private isPastOldEntries = false;

  constructor(
    readonly setting: Setting,
    readonly history: History,
  ) {}

  get feature(): FeatureFolder {
    return this.setting.feature;
  }

  /** The time of the latest journal entry that the replay has passed. */
  get now(): string {
    return this.clock;
  }

  has(entry: Entry<unknown>): boolean {
    return this.setting.records.find(entry) !== undefined;
  }

  /**
   * Ask this before a step that the released workflows lack. It is true where a run that they began has already gone
   * past this point, so that the step is not performed in hindsight.
   */
  skips(entry: Entry<unknown>): boolean {
    const isBehind = this.setting.records.lastOldKey !== undefined && !this.isPastOldEntries;
    return isBehind && this.observations.size === 0 && !this.has(entry);
  }

  /** What the journal holds there, without moving the clock. */
  peek<T>(entry: Entry<T>): T | undefined {
    return this.setting.records.find(entry)?.value;
  }

  /** Tells the user something, once in the run. */
  *tell(entry: Entry<unknown>, message: string): Work<void> {
    yield* this.once(entry, "Show a notice", () => this.setting.notify(message));
  }

  /** An effect, and its result. A kill may repeat it, so it must be safe to repeat. */
  *once<T>(entry: Entry<T>, description: string, perform: () => NoInfer<T> | Promise<NoInfer<T>>): Work<T> {
    const recorded = this.recall(entry);
    if (recorded !== undefined) return recorded.value;
    const { records, notify } = this.setting;
    return yield* this.halt({
      type: "act",
      description,
      async perform() {
        if (records.wasCutShort(entry)) notify(`Resuming an interrupted step: ${description}`);
        records.begin(entry);
        records.finish(entry, await perform());
      },
    });
  }

  /** What the files said when the run first came by here. `keep` stores what belongs beside the journal. */
  observe<T>(entry: Entry<T>, read: () => NoInfer<T>, keep?: (value: T) => void): T {
    const known = this.recall(entry) ?? this.observations.get(entry.key);
    if (known !== undefined) return known.value as T;
    const value = toStored(entry, read());
    this.observations.set(entry.key, { entry, value, keep: () => keep?.(value) });
    return value;
  }

  recordObservations(): void {
    for (const { entry, value, keep } of this.observations.values()) {
      keep?.();
      this.setting.records.finish(entry, value);
    }
  }

  /** What `observe` has returned for the entry, if it was called. */
  findObserved<T>(entry: Entry<T>): T | undefined {
    return this.peek(entry) ?? (this.observations.get(entry.key)?.value as T | undefined);
  }

  /** Every question also offers `stop`, which does not return. */
  *ask(question: Question): Work<Reply & Pick<Answer, "covers">> {
    const answer = this.history.findAnswer(question.key);
    if (answer === undefined)
      return yield* this.halt({ type: "ask", question: { ...question, options: [...question.options, STOP] } });
    if (answer.option === STOP.id)
      return yield* this.end({ complete: false, reason: `Stopped at the question "${question.id}".` });
    return answer;
  }

  *end(ending: Ending): Work<never> {
    return yield* this.halt({ type: "finish", value: ending });
  }

  *halt(step: Step<Ending>): Work<never> {
    yield step;
    throw new Error("A workflow is replayed, never continued.");
  }

  log(event: string, { verdict = "", choice = "", note = "" }: Partial<LogLine> = {}): void {
    this.trace.log.push({ at: this.clock, event, verdict, choice, note });
  }

  private recall<T>(entry: Entry<T>): { value: T } | undefined {
    const recorded = this.setting.records.find(entry);
    this.clock = recorded?.at ?? this.clock;
    if (recorded?.isCurrent || entry.key === this.setting.records.lastOldKey) this.isPastOldEntries = true;
    return recorded;
  }
}
