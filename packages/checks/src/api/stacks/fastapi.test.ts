import { expect, test } from "vitest";
import { endpoint, runCheck } from "../../test-support/run-check.js";
import { apiSourceCheck } from "../source-check.js";
import { CONFLICT, EVERY_ENDPOINT, NOT_FOUND, testFixture } from "../test-support/stack-fixture.js";

const STRAY_APP = `from fastapi import FastAPI

app = FastAPI()
app.add_api_route("/api/v1/loans/{id}", lambda id: None, methods=["DELETE"], status_code=204)
`;

const FILES = {
  "shed/__init__.py": "",
  "shed/config.py": `from pydantic import BaseModel

class Settings(BaseModel):
    api_prefix: str = "/api"

settings = Settings()
`,
  "shed/main.py": `from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from shed.config import settings
from . import api
from .errors import ShedError

def create_app() -> FastAPI:
    app = FastAPI()
    app.add_middleware(CORSMiddleware)
    app.include_router(api.router, prefix=f"{settings.api_prefix}/v1")

    @app.exception_handler(ShedError)
    async def on_error(request, error: ShedError):
        return JSONResponse({"error": error.code, "message": str(error)}, status_code=error.status)

    return app
`,
  "shed/errors.py": `class ShedError(Exception):
    status = 400

    def __init__(self, code):
        super().__init__()
        self.code = code

class Conflict(ShedError):
    status = 409
`,
  "shed/service.py": `from .errors import Conflict

LOANS = {}

class Loans:
    def lend(self, tool):
        if tool in LOANS:
            raise Conflict("tool_on_loan")
        LOANS[tool] = {"id": tool}
        return LOANS[tool]
`,
  "shed/api/__init__.py": `from fastapi import APIRouter
from . import loans

router = APIRouter()
router.include_router(loans.router)
`,
  "shed/api/loans.py": `from typing import Annotated
from fastapi import APIRouter, Depends, HTTPException, Response, status
from ..service import LOANS, Loans

router = APIRouter(prefix="/loans")

def find_loan(loan_id: str):
    loan = LOANS.get(loan_id)
    if loan is None:
        raise HTTPException(404, detail={"error": "loan_not_found"})
    return loan

@router.post("", status_code=status.HTTP_201_CREATED)
async def lend(tool: str, loans: Annotated[Loans, Depends()]):
    return loans.lend(tool)

@router.get("/overdue")
def overdue():
    return []

@router.get("/{loan_id}")
def show(loan=Depends(find_loan)):
    return loan

@router.delete("/{loan_id}")
def remove(loan_id: str):
    return Response(status_code=204)
`,
  "shed/test_loans.py": STRAY_APP,
  "venv/demo/app.py": STRAY_APP,
};

testFixture(FILES, {
  drifts: [
    [
      "app = FastAPI()",
      'from fastapi.staticfiles import StaticFiles\n    app = FastAPI()\n    app.mount("/", StaticFiles(directory="."))',
      ...EVERY_ENDPOINT,
    ],
    ['"/api"', '"/rest"', ...EVERY_ENDPOINT],
    ["router.include_router(loans.router)", "", ...EVERY_ENDPOINT],
    ["@router.delete", "# @router.delete", "DELETE /loans/{id}"],
    ['@router.get("/overdue")', '@router.get("/{any}")\n@router.post("/x")', "GET /loans/overdue", NOT_FOUND],
    ["def lend(tool: str,", 'def a(): pass\n@router.get("/{x}/{y}")\ndef lend(tool: str,', CONFLICT],
    ['@router.post("",', '@router.get("/{name}")\n@router.post("",', "GET /loans/overdue", NOT_FOUND],
    ["HTTP_201_CREATED", "HTTP_200_OK", "POST /loans 201"],
    ["status = 409", "status = 423", CONFLICT],
    ['"tool_on_loan"', '"tool_out"', CONFLICT],
    ["loan=Depends(find_loan)", "loan: str", NOT_FOUND],
  ],
  doubts: [
    ['"/overdue"', '"/overdue/"', "GET /loans/overdue"],
    ["settings = Settings()", "settings = load()", "POST /loans"],
    ["def overdue():", "def overdue(:", "GET /loans/overdue"],
    ["    return loans.lend(tool)", "    import vendor\n    return vendor.lend(tool)", CONFLICT],
    [
      "router.include_router(loans.router)",
      "for one in discover():\n    router.include_router(one.router)",
      "POST /loans",
    ],
  ],
  refactors: [
    [
      '@router.get("/overdue")\ndef overdue():\n    return []',
      'class Late:\n    @router.get("/overdue")\n    def overdue(self):\n        return []',
    ],
    ['@router.get("/overdue")', '@router.get("/{any}/")\n@router.get("/overdue")'],
    [
      "    return app",
      '    from fastapi.staticfiles import StaticFiles\n    app.mount("/", StaticFiles(directory="."))\n    return app',
    ],
    ['@router.get("/overdue")\ndef overdue():\n    return []', 'router.add_api_route("/overdue", lambda: [])'],
    ["router.include_router(loans.router)", "for one in (loans,):\n    router.include_router(one.router)"],
    ['@router.post("",', '@router.get("/{n:int}/x")\n@router.api_route("/", methods=["post"],'],
    ["    return loans.lend(tool)", "    try:\n        return loans.lend(tool)\n    except KeyError:\n        raise"],
  ],
});

test("does not pass a route that is added after its router was included", async () => {
  const code = `from fastapi import APIRouter, FastAPI
app = FastAPI()
router = APIRouter()
@router.get("/early")
def early(): return []
app.include_router(router)
@router.get("/late")
def late(): return []
`;
  const { outcomes } = await runCheck(apiSourceCheck, { "main.py": code }, [
    endpoint("GET /early"),
    endpoint("GET /late"),
  ]);
  expect(outcomes).toEqual({ "GET /early": "passed", "GET /late": "unchecked" });
});
