export type Severity = "error" | "warning" | "notice";

/** `blocks` marks the faults after which the data may differ from what the author meant. */
export const RULES = {
  "empty-file": { severity: "error", blocks: true },
  "unreadable-file": { severity: "error", blocks: true },
  "unclosed-fence": { severity: "error", blocks: true },
  "unclosed-comment": { severity: "error", blocks: true },
  "merge-conflict": { severity: "error", blocks: true },
  "invalid-frontmatter": { severity: "error", blocks: true },
  "wrong-kind": { severity: "error", blocks: true },
  "invalid-value": { severity: "error", blocks: true },
  "invalid-entry": { severity: "error", blocks: true },
  "conflicting-values": { severity: "error", blocks: true },
  "duplicate-section": { severity: "error", blocks: true },
  "malformed-table": { severity: "error", blocks: true },
  "missing-column": { severity: "error", blocks: true },
  "ragged-row": { severity: "error", blocks: true },
  "no-artifact": { severity: "error", blocks: false },
  "missing-value": { severity: "error", blocks: false },
  "missing-section": { severity: "error", blocks: false },
  "duplicate-id": { severity: "error", blocks: false },
  "dangling-id": { severity: "error", blocks: false },
  "stale-count": { severity: "error", blocks: false },
  "status-mismatch": { severity: "error", blocks: false },
  "layers-to-fix": { severity: "error", blocks: false },
  "uncovered-item": { severity: "error", blocks: false },
  contradiction: { severity: "error", blocks: false },
  "unescaped-pipe": { severity: "warning", blocks: false },
  "short-row": { severity: "warning", blocks: false },
  "split-table": { severity: "warning", blocks: false },
  "legacy-table": { severity: "warning", blocks: false },
  "unread-content": { severity: "warning", blocks: false },
  "unknown-label": { severity: "warning", blocks: false },
  "unfilled-skeleton": { severity: "warning", blocks: false },
  "example-section": { severity: "notice", blocks: false },
} as const satisfies Record<string, { severity: Severity; blocks: boolean }>;

export type RuleId = keyof typeof RULES;

export interface Problem {
  rule: RuleId;
  message: string;
  found?: string;
  expected?: string;
  /** The nearest valid value. */
  suggestion?: string;
  /** Only where it differs from the rule's own. */
  severity?: Severity;
}

/** Counted from 1. */
export interface Position {
  line: number;
  column: number;
}

export interface Diagnostic extends Position {
  /** Empty when the text came without a path. */
  file: string;
  severity: Severity;
  rule: RuleId;
  message: string;
  found: string | null;
  expected: string | null;
  suggestion: string | null;
}

export function createDiagnostic(problem: Problem, { line, column }: Position, file: string): Diagnostic {
  const { rule, message, found = null, expected = null, suggestion = null } = problem;
  const severity = problem.severity ?? RULES[rule].severity;
  return { file, line, column, severity, rule, message, found, expected, suggestion };
}

/** Whether the data cannot be relied on. A stale count or a missing value does not block: the rest was read right. */
export function isBlocking({ rule, severity }: Diagnostic): boolean {
  return severity === "error" && RULES[rule].blocks;
}

export function formatDiagnostic({ file, line, column, severity, rule, message }: Diagnostic): string {
  return `${file === "" ? "" : `${file}:`}${line}:${column} ${severity} ${message} [${rule}]`;
}

/** Shortens a piece of the file for a message. */
export function excerpt(text: string): string {
  const [line = ""] = text.split("\n", 1);
  return line.length > 80 ? `${line.slice(0, 79)}…` : line;
}
