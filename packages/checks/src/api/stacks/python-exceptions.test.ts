import { expect, test } from "vitest";
import { checkFiles } from "../test-support/stack-fixture.js";

const REFUSE = 'raise HTTPException(409, "tool_on_loan")';
const GUARD = `def guard():\n    try:\n        yield\n    except Busy:\n        ${REFUSE}`;

async function judgeConflict({ setup = "", parameters = "tool", body = "if tool: raise Busy()" }) {
  const points = await checkFiles({
    "main.py": `from contextlib import contextmanager
from fastapi import Depends, FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse

app = FastAPI()
class Busy(Exception): pass
${setup}

@app.post("/api/v1/loans")
def lend(${parameters}):
    ${body}
`,
  });
  return points.find(({ field }) => field.endsWith("tool_on_loan"))?.outcome;
}

test("an exception that nothing turns into the promised error is a mismatch", async () => {
  expect(await judgeConflict({})).toBe("mismatch");
});

test("a context manager's __exit__ is evidence", async () => {
  const setup = `class Guard:\n    def __exit__(self, kind, error, trace):\n        if kind: ${REFUSE}`;
  expect(await judgeConflict({ setup, body: "with Guard(): return 1" })).toBe("passed");
});

test.each(
  Object.entries({
    "a dependency that yields": { setup: GUARD, parameters: "tool, _=Depends(guard)" },
    "a generator's context manager": { setup: `@contextmanager\n${GUARD}`, body: "with guard(): raise Busy()" },
    "middleware that catches": {
      setup: `@app.middleware("http")
async def explain(request, call_next):
    try:
        return await call_next(request)
    except Busy:
        return JSONResponse({"error": "tool_on_loan"}, 409)`,
    },
    "a subclass": {
      setup: `class Desk:\n    def take(self): pass\nclass RealDesk(Desk):\n    def take(self): ${REFUSE}`,
      parameters: "request: Request",
      body: "desk: Desk = request.app.state.desk; desk.take()",
    },
    "an overridden dependency": {
      setup: `def free(): pass\ndef busy(): ${REFUSE}\napp.dependency_overrides[free] = busy`,
      parameters: "tool=Depends(free)",
    },
  }),
)("an error that %s may give is unchecked", async (_, parts) => {
  expect(await judgeConflict(parts)).toBe("unchecked");
});

const MODEL = `from sqlalchemy.orm import Session
class Tool:
    @property
    def due(self): ${REFUSE}
    @due.setter
    def due(self, day): ${REFUSE}`;

test.each([
  ["return Session().get(Tool, tool).due", "unchecked"],
  ["return [row.due for row in Session().query(Tool)]", "unchecked"],
  ["Session().get(Tool, tool).due = 1", "unchecked"],
  ["Tool().due = 1", "unchecked"],
  ["return Tool().due", "passed"],
  ["return Session().get(Tool, tool).name", "mismatch"],
])("with a property that raises, %s is %s", async (body, outcome) => {
  expect(await judgeConflict({ setup: MODEL, body })).toBe(outcome);
});

const MANAGERS = `import contextlib
from contextlib import suppress as ignore
class Exits:
    def __exit__(self, kind, error, trace): return False
@contextlib.contextmanager
def drops(kind):
    try: yield
    except kind: pass
@contextlib.contextmanager
def undoes():
    try: yield
    except Exception as error:
        print(error)
        raise
@contextlib.contextmanager
def sorts():
    try: yield
    except HTTPException: raise
    except: pass
class Swallows:
    def __exit__(self, kind, error, trace): return True`;

test.each([
  [`with contextlib.suppress(HTTPException): ${REFUSE}`, "mismatch"],
  [`with Exits() as held, ignore(KeyError, Exception): ${REFUSE}`, "mismatch"],
  [`with ignore(KeyError): ${REFUSE}`, "passed"],
  [`with ignore(KeyError): return {}[tool]\n    ${REFUSE}`, "passed"],
  [`with Exits(): ${REFUSE}`, "passed"],
  [`with drops(HTTPException): ${REFUSE}`, "mismatch"],
  [`with drops(KeyError): ${REFUSE}`, "passed"],
  [`with drops(Exception): pass\n    with Exits(): ${REFUSE}`, "passed"],
  [`with undoes(): ${REFUSE}`, "passed"],
  [`with sorts(): ${REFUSE}`, "unchecked"],
  [`with Swallows(): ${REFUSE}`, "unchecked"],
])("%s is %s", async (body, outcome) => {
  expect(await judgeConflict({ setup: MANAGERS, body })).toBe(outcome);
});

test.each([
  ["HTTPException", "mismatch"],
  ["Busy", "passed"],
])("an HTTP error in a try that drops %s is %s", async (type, outcome) => {
  expect(await judgeConflict({ body: `try: ${REFUSE}\n    except ${type}: pass` })).toBe(outcome);
});
