import { expect, test } from "vitest";
import { listStatements } from "./statements.js";

test("bullets, table rows and paragraphs each become one statement", () => {
  const prose = `Every error has this body:

\`\`\`json
{ "error": "<code>" }
\`\`\`

### Codes

| Code | Status | Note |
|---|---|---|
| \`gone\` | 410 | — |
| odd | 400 | a \\| b |

1. Log the request id
   on every line
* Retry twice <!-- or thrice? -->
- None`;
  expect(listStatements(prose)).toEqual([
    'Every error has this body: `{ "error": "<code>" }`',
    "`gone` → 410",
    "odd → 400 → a | b",
    "Log the request id on every line",
    "Retry twice",
  ]);
});
