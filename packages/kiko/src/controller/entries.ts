import * as z from "zod";

/** The number of records that progress.md had. An entry for an earlier position has been overtaken. */
const position = z.int();

export const repositorySchema = z.object({
  path: z.string(),
  branch: z.string().nullable(),
  head: z.string().nullable(),
  upstream: z.string().nullable(),
  ahead: z.int().nullable(),
  behind: z.int().nullable(),
});

export const landingChoiceSchema = z.enum(["merge", "push", "pr", "keep"]);

/** What the controller journals, beside the calls and answers that the agent loop journals. */
export const entrySchema = z.discriminatedUnion("type", [
  /** How things stood as a role was sent off. `spec` names a kept copy. */
  z.object({
    type: z.literal("dispatching"),
    position,
    name: z.string(),
    resume: z.string().optional(),
    spec: z.string(),
    repositories: z.array(repositorySchema),
  }),
  /** The failure of a dispatch that kiko's own prompts made, and that the loop therefore does not know. */
  z.object({ type: z.literal("rejected"), name: z.string(), failure: z.string() }),
  /** A dispatch that is about to fail left this repository moved, on a branch other than the work branch. */
  z.object({ type: z.literal("strayed"), name: z.string(), path: z.string(), branch: z.string().nullable() }),
  z.object({ type: z.literal("committed") }),
  /** Everything that an amendment or a risk acceptance will write. */
  z.object({
    type: z.literal("deciding"),
    position,
    record: z.enum(["spec-amendment", "risk-acceptance"]),
    decision: z.object({ id: z.string(), question: z.string(), answer: z.string() }),
    facts: z.array(z.object({ id: z.string(), text: z.string() })),
    /** Names a kept copy of the new spec. */
    spec: z.string().nullable(),
    todo: z.string().nullable(),
  }),
  /** The records as an agent was sent off: kept copies of progress.md and of each adopted result. */
  z.object({
    type: z.literal("guarding"),
    name: z.string(),
    root: z.string(),
    progress: z.string(),
    results: z.record(z.string(), z.string()),
  }),
  /** Merge commits that were made only to be tested. */
  z.object({ type: z.literal("trying"), commits: z.array(z.string()) }),
  /** With `conflicts` there was no merge to test, so the work branch was tested as it stands. */
  z.object({
    type: z.literal("tests-passed"),
    subject: z.string(),
    conflicts: z.array(z.string()).default([]),
    /** The command succeeded, and its output does not show that a test ran. */
    isUnproven: z.boolean().optional(),
    /** Signs that the run lacked tests from before the work. */
    leftOut: z.array(z.string()).optional(),
    /** The snapshot of the files that git ignores, and that the tests may have read. */
    ignoredInputs: z.string().optional(),
  }),
  z.object({
    type: z.literal("landing"),
    position,
    choice: landingChoiceSchema,
    targets: z.array(
      z.object({
        path: z.string(),
        tip: z.string(),
        into: z.string().nullable(),
        onto: z.string().nullable().default(null),
      }),
    ),
    /** For the report, once the work branch is gone. */
    testChanges: z.array(z.string()).optional(),
  }),
  z.object({ type: z.literal("landing-stopped") }),
  z.object({ type: z.literal("requested"), path: z.string(), url: z.string() }),
]);

export type Entry = z.infer<typeof entrySchema>;
export type EntryOf<Type extends Entry["type"]> = Extract<Entry, { type: Type }>;

export function listEntries<Type extends Entry["type"]>(entries: Entry[], type: Type): EntryOf<Type>[] {
  return entries.filter((entry): entry is EntryOf<Type> => entry.type === type);
}

export function findDispatching(entries: Entry[], name: string | undefined): EntryOf<"dispatching"> | undefined {
  return listEntries(entries, "dispatching").findLast((entry) => entry.name === name);
}
