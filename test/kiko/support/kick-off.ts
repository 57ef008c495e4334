// What the roles of a kick-off write, for a request to export and share notes.
export const REQUEST = "Let people export their notes, and share the export";

export const OUTPUTS = {
  planner: {
    outcomes: [
      { id: "export", priority: "P1", text: "A person exports their notes" },
      { id: "share", priority: "P0", text: "A person shares an export", waitsOn: ["export"] },
    ],
    pick: ["export"],
    topic: "Export notes",
    reason: "Sharing needs it.",
  },
  interviewer: {
    facts: [{ text: "The project is a Node package.", source: "package.json:1" }],
    questions: [
      {
        question: "Which format?",
        options: [
          { label: "JSON", reason: "It keeps everything." },
          { label: "CSV", reason: "Spreadsheets open it." },
        ],
      },
      { question: "How many notes does a person have?" },
    ],
  },
  summary: { summary: "Notes are exported as CSV." },
};

export const SPEC = `# Export notes

## Goal

A person exports their notes.

## Normative Requirements

### R1 — Every note

The export holds every note.

## Binding Design Decisions

### D1 (R1) — Format

It is CSV.

## Observable Acceptance

### A1 (R1, D1) — Two notes

Two notes give two rows.
`;

export function toText(output) {
  return typeof output === "string" ? output : JSON.stringify(output);
}
