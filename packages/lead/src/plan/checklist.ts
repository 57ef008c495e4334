import type { Endpoint, Table } from "@gatewright/artifacts";
import { splitSentences } from "@gatewright/artifacts/internal";
import { nameEndpoint } from "@gatewright/checks";
import { type Design, isBuilt, isError } from "@gatewright/contracts";

export interface ChecklistResult {
  item: string;
  outcome: "addressed" | "open" | "not applicable";
  /** The endpoints and tables that it applies to. */
  subjects: string[];
  question: string;
  impact: "medium" | "low";
}

interface ChecklistItem extends Pick<ChecklistResult, "item" | "question" | "impact"> {
  appliesTo(design: Design): string[];
  /** Code can tell that the design speaks of the matter. Whether it speaks well is for the plan's reader. */
  spokenOf: RegExp;
  /** The design's tables answer it without any prose. */
  shownBy?(design: Design): boolean;
}

const IS_LIST = /\barray\b|\blist\b|\[\]/i;

const CHECKLIST: ChecklistItem[] = [
  {
    item: "Entity lifecycle",
    question: "which states a row goes through, and what moves it between them",
    impact: "low",
    appliesTo: tablesWhere(({ columns }) => columns.some(({ name }) => /(^|_)(status|state)$/i.test(name))),
    spokenOf: /life ?cycle|transition|state machine|\bfrom \S+ to \S+|\w`? ?(→|->) ?`?[a-z]/i,
  },
  {
    item: "Payload shape",
    question: "whether child rows travel inside the parent's payload, and in what shape",
    impact: "low",
    appliesTo: endpointsWhere(hasNestedRequest),
    spokenOf: /nested|embedded|inline|master.detail|(array|list) of|each (item|element|entry|line)/i,
  },
  {
    item: "Ownership",
    question: "who may reach a row by its id, and what anyone else gets",
    impact: "medium",
    appliesTo: endpointsWhere(({ path }) => /[{:]/.test(path)),
    spokenOf: /\bown(s|ed|ers?|ership)?\b|authori[sz]|\bIDOR\b|forbidden|tenant|permission|belongs? to/i,
  },
  {
    item: "Idempotency",
    question: "what a repeated request does",
    impact: "medium",
    appliesTo: endpointsWhere(({ method }) => method === "POST" || method === "PATCH"),
    spokenOf: /idempoten|duplicate|dedup|\brepeat|\btwice\b|\breplay/i,
  },
  {
    item: "Delete behaviour",
    question: "whether a delete is soft or hard, and what happens to dependent rows",
    impact: "medium",
    appliesTo: endpointsWhere(({ method }) => method === "DELETE"),
    spokenOf: /(soft|hard).?delet|cascad|on delete|deleted_at|permanently|archiv|never deleted/i,
  },
  {
    item: "Aggregate update",
    question: "whether an update replaces the child rows or merges with them",
    impact: "low",
    appliesTo: endpointsWhere((endpoint) => ["PUT", "PATCH"].includes(endpoint.method) && hasNestedRequest(endpoint)),
    spokenOf: /\breplac|\bmerg|\bdiff|upsert|partial update/i,
  },
  {
    item: "Error shape",
    question: "what the body of an error looks like",
    impact: "low",
    appliesTo: endpointsWhere(({ responses }) => responses.some(isError)),
    shownBy: ({ endpoints }) =>
      endpoints.flatMap(({ responses }) => responses.filter(isError)).every(({ error }) => error !== null),
    spokenOf: /error (body|shape|format|envelope)|problem\+json|\{\s*"?error/i,
  },
];

/** `prose` is what the architecture and the ledger's decisions say. */
export function runChecklist(design: Design, prose: string): ChecklistResult[] {
  return CHECKLIST.map(({ appliesTo, spokenOf, shownBy, ...item }) => {
    const subjects = appliesTo(design);
    if (subjects.length === 0) return { ...item, subjects, outcome: "not applicable" };
    return { ...item, subjects, outcome: spokenOf.test(prose) || shownBy?.(design) ? "addressed" : "open" };
  });
}

/** The sentences in which the design's prose speaks of an item that applies. */
export function quoteAnswers(design: Design, prose: string[]): string[] {
  const due = CHECKLIST.filter(({ appliesTo }) => appliesTo(design).length > 0);
  return prose.flatMap(splitSentences).filter((sentence) => due.some(({ spokenOf }) => spokenOf.test(sentence)));
}

function endpointsWhere(test: (endpoint: Endpoint) => boolean): (design: Design) => string[] {
  return ({ endpoints }) => endpoints.filter((endpoint) => isBuilt(endpoint) && test(endpoint)).map(nameEndpoint);
}

function tablesWhere(test: (table: Table) => boolean): (design: Design) => string[] {
  return ({ tables }) => tables.filter((table) => isBuilt(table) && test(table)).map(({ name }) => name);
}

function hasNestedRequest({ request }: Endpoint): boolean {
  return request.some(({ type }) => IS_LIST.test(type));
}
