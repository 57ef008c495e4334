import { expect, it } from "vitest";
import { parseArtifact, renderArtifact } from "../../index.js";
import { protectNotes, takeDesign } from "../take-design.js";

const OWN = "#### Errors\n\n- `409 taken`";
const parse = (text) =>
  parseArtifact(`## API\n\n### POST /a\n\n**Response \`201\`**\n\n${text}\n`, { kind: "architecture" });
const listStatuses = ({ endpoints }) => endpoints.map(({ responses }) => responses.map(({ status }) => status));

it.each([
  "Stripe answers:\n\n- `402 card_declined`",
  "We call the billing service, which may respond with:\n\n- 402 card_declined",
  "The handler calls the bank. It returns:\n\n- 402 card_declined",
  "The handler calls the bank. It returns `402` for a bad card.",
  "**Billing service errors**\n\n| Status | Error |\n|-|-|\n| 402 | card_declined |",
  "**Response** (from the payment provider)\n\n| Status | Error |\n|-|-|\n| 402 | card_declined |",
  "| Status | Our response |\n|-|-|\n| 402 | 409 |",
  "#### Upstream call: `POST /v1/charges`\n\n**Response `402`**",
  "- Stripe returns:\n  - 402 card_declined",
  "**Errors**\n\n- 402 from Stripe is retried",
  "**Rejected alternative**\n\n**Response `402`**\n\n| Field | Type |\n|-|-|\n| job | string |",
  "#### Alternatives considered\n\n**Request**\n\n- card: string\n\nReturns `402`.\n\n**`PUT /b`**",
  "We considered charging at once:\n\n- `402 card_declined`",
  '**Option B (rejected):**\n\n```http\nHTTP/1.1 402\n\n{ "error": "card_declined" }\n```',
  "- `402 card_declined` (not in this release)",
])("%j is a note, in the design and in its contracts", (text) => {
  const design = takeDesign(parse(`${text}\n\n${OWN}`).data);
  const contracts = parseArtifact(renderArtifact("contracts", protectNotes(design)), { kind: "contracts" }).data;
  for (const each of [design, contracts]) {
    expect(listStatuses(each)).toEqual([[201, 409]]);
    expect(each.endpoints[0]).toMatchObject({ request: [], notes: expect.stringContaining("402") });
  }
});

it("warns where it only looks like someone else's, and not where it says that it is not built", () => {
  const listLines = (text) =>
    parse(text).diagnostics.flatMap(({ rule, line }) => (rule === "unread-content" ? line : []));
  expect(listLines("**Card errors**\n\n- `402 card_declined`")).toEqual([7]);
  expect(listLines("**Out of scope**\n\n- `402 card_declined`")).toEqual([]);
});

it.each([
  "It may answer:\n\n- `402 card_declined`",
  "The endpoint returns:\n\n- `402 card_declined`",
  "When Stripe declines the card, the API responds with:\n\n- `402 card_declined`",
  "A card that is declined returns:\n\n- `402 card_declined`",
  "Validation errors:\n\n- `402 card_declined`",
  "- `402 card_declined`: the provider says — rejected",
  "**Rejected alternative:** a queue.\n\n**Response `402`**",
  "Stripe answers:\n\n- 200\n\n**Errors**\n\n- `402 card_declined`",
])("%j is the endpoint's own", (text) => expect(listStatuses(parse(text).data)).toEqual([[201, 402]]));

it("reads fields and descriptions that only have such words", () => {
  const fields = "- **provider** (string)\n- alternative: string\n- `state` (string): paid or — rejected";
  const { endpoints } = parse(`${fields}\n\n**Response \`202\`** — the status of Stripe`).data;
  expect(endpoints[0].responses).toMatchObject([
    { fields: [{ name: "provider" }, { name: "alternative" }, { name: "state" }] },
    { status: 202 },
  ]);
});
