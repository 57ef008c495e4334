import { expect, test } from "vitest";
import { checkFiles } from "../test-support/stack-fixture.js";

async function judgeConflict(returned, condition) {
  const points = await checkFiles({
    "go.mod": "module shed\ngo 1.22\n",
    "main.go": `package main

import (
	"database/sql"
	"errors"
	"net/http"

	"example.com/tools"
)

type busy struct{}

func (busy) Error() string { return "busy" }

var ErrBusy = errors.New("busy")
var db *sql.DB

func lend() error { return ${returned} }

func main() {
	http.HandleFunc("POST /api/v1/loans", func(w http.ResponseWriter, r *http.Request) {
		if err := lend(); ${condition} {
			http.Error(w, "tool_on_loan", 409)
		}
	})
	http.ListenAndServe("", nil)
}
`,
  });
  return points.find(({ field }) => field.endsWith("tool_on_loan"))?.outcome;
}

test.each([
  ["errors.Join(db.Ping(), ErrBusy)", "errors.Is(err, ErrBusy)", "passed"],
  ["busy{}", "errors.Is(err, busy{})", "passed"],
  ["db.Ping()", "errors.Is(err, sql.ErrNoRows)", "passed"],
  ["db.Ping()", "errors.Is(err, ErrBusy)", "mismatch"],
  ['errors.New("busy")', "err == ErrBusy", "mismatch"],
  ["tools.Take()", "errors.Is(err, ErrBusy)", "unchecked"],
])("with %s returned, the answer behind %s is %s", async (returned, condition, outcome) => {
  expect(await judgeConflict(returned, condition)).toBe(outcome);
});
