import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { after, test } from "node:test";
import { openShed } from "./shed.js";

const shed = await openShed();
after(() => shed.close());

async function lend(fields = {}) {
  const toolId = await shed.addTool(`Tool ${randomUUID()}`);
  return shed.send("POST", "/api/loans", { tool_id: toolId, borrower: "Flat 4", ...fields });
}

test("POST /api/loans 201, AC-1, C1: a free tool can be lent, with a due date", async () => {
  const { status, body } = await lend();
  assert.equal(status, 201);
  assert.equal(body.status, "out");
  assert.match(body.due_on, /^\d{4}-\d\d-\d\d$/);
});

test("POST /api/loans 400 invalid_loan, AC-2: a loan lasts 1 to 14 days", async () => {
  assert.equal((await lend({ days: 14 })).status, 201);
  for (const days of [0, 15]) assert.deepEqual(await lend({ days }), { status: 400, body: { error: "invalid_loan" } });
});

test("POST /api/loans 404 tool_not_found", async () => {
  assert.deepEqual(await lend({ tool_id: 999_999 }), { status: 404, body: { error: "tool_not_found" } });
});

test("POST /api/loans 409 tool_on_loan, AC-3: a tool that is out cannot be lent again", async () => {
  const { body: first } = await lend();
  assert.deepEqual(await lend({ tool_id: first.tool_id }), { status: 409, body: { error: "tool_on_loan" } });
});

test("GET /api/loans 200, AC-4: open loans are listed, the earliest due first", async () => {
  const { body: later } = await lend({ days: 9 });
  const { body: sooner } = await lend({ days: 2 });
  const { body } = await shed.send("GET", "/api/loans");
  const ours = body.loans.filter(({ id }) => id === later.id || id === sooner.id);
  assert.deepEqual(ours, [sooner, later]);
});

// AC-3 holds only while the tool is out.
test("POST /api/loans/{id}/return 200: the tool is free again", async () => {
  const { body: loan } = await lend();
  const { status, body } = await shed.send("POST", `/api/loans/${loan.id}/return`);
  assert.equal(status, 200);
  assert.equal(body.status, "returned");
  assert.equal((await lend({ tool_id: loan.tool_id })).status, 201);
});

test("POST /api/loans/{id}/return 404 loan_not_found", async () => {
  const unknown = await shed.send("POST", `/api/loans/${randomUUID()}/return`);
  assert.deepEqual(unknown, { status: 404, body: { error: "loan_not_found" } });
});
