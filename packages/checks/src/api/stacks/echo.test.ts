import { expect, test } from "vitest";
import { GO_SERVICE } from "../test-support/go-service.js";
import { judge } from "../test-support/judge-one.js";
import { CONFLICT, EVERY_ENDPOINT, NOT_FOUND, testFixture } from "../test-support/stack-fixture.js";

const FILES = {
  "main.go": `package main

import (
	"errors"
	"net/http"

	"example.com/shed/internal/lending"
	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
)

type loans struct{ service lending.Service }

func main() {
	e := echo.New()
	e.Use(middleware.Recover())
	h := loans{lending.New()}
	group := e.Group("/api").Group("/v1/loans")
	group.POST("", h.lend)
	group.GET("/:id", h.show)
	group.GET("/overdue", func(c echo.Context) error { return c.JSON(200, []string{}) })
	group.DELETE("/:id", func(c echo.Context) error { return c.NoContent(http.StatusNoContent) })
	e.Logger.Fatal(e.Start(":80"))
}

func (h loans) lend(c echo.Context) error {
	loan, err := h.service.Lend(c.QueryParam("tool"))
	if errors.Is(err, lending.ErrOnLoan) {
		return echo.NewHTTPError(http.StatusConflict, "tool_on_loan")
	}
	return c.JSON(http.StatusCreated, loan)
}

func (h loans) show(c echo.Context) error {
	loan, err := h.service.Find(c.Param("id"))
	if err != nil {
		return c.JSON(404, echo.Map{"error": "loan_not_found"})
	}
	return c.JSON(http.StatusOK, loan)
}
`,
  ...GO_SERVICE,
};

const REFUSAL = 'echo.NewHTTPError(http.StatusConflict, "tool_on_loan")';
const USE = "e.Use(middleware.Recover())";
const SHOW = 'group.GET("/:id", h.show)';
const BLIND_SHOW = 'group.GET("/:id", func(c echo.Context) error { return nil })';
const GUARD =
  'func(next echo.HandlerFunc) echo.HandlerFunc { return func(c echo.Context) error { return echo.NewHTTPError(404, "loan_not_found") } }';

testFixture(FILES, {
  drifts: [
    [
      'group.POST("", h.lend)',
      'e.HTTPErrorHandler = plugins.Errors\ngroup.POST("", func(c echo.Context) error { if c.IsTLS() { return echo.ErrGone }; return c.JSON(200, 1) })',
      "POST /loans 201",
    ],
    ['"/api"', '"/rest"', ...EVERY_ENDPOINT],
    ['"/v1/loans"', '"v1/loans"', ...EVERY_ENDPOINT],
    ["group.POST", "group.PUT", "POST /loans"],
    ['"/overdue"', '"/late"', "GET /loans/overdue"],
    ['group.POST("", h.lend)', 'e.Any("/*", swagger.WrapHandler)', "POST /loans"],
    ['DELETE("/:id"', 'DELETE("/{id}"', "DELETE /loans/{id}"],
    ["http.StatusCreated", "http.StatusOK", "POST /loans 201"],
    ["http.StatusConflict", "http.StatusGone", CONFLICT],
    [REFUSAL, "echo.ErrConflict", CONFLICT],
    [`return ${REFUSAL}`, REFUSAL, CONFLICT],
    [REFUSAL, "err", CONFLICT],
    [REFUSAL, `errors.Join(${REFUSAL})`, CONFLICT],
    [USE, "e.HTTPErrorHandler = func(err error, c echo.Context) { c.NoContent(400) }", CONFLICT],
    [SHOW, `${BLIND_SHOW}\ngroup.Use(${GUARD})`, NOT_FOUND],
  ],
  doubts: [
    ['group.POST("", h.lend)', "plugins.Install(group)", "POST /loans"],
    [REFUSAL, "plugins.Explain(err)", CONFLICT],
    [USE, "e.HTTPErrorHandler = plugins.Errors", CONFLICT],
    [SHOW, `${BLIND_SHOW}\ne.Use(${GUARD})`, NOT_FOUND],
    ["c.JSON(http.StatusCreated, loan)", "c.(*plugins.Context).Created(loan)", "POST /loans 201"],
  ],
  refactors: [
    [USE, "e.HTTPErrorHandler = func(err error, c echo.Context) { e.DefaultHTTPErrorHandler(err, c) }"],
    ['group.POST("",', 'group.Add(http.MethodPost, "",'],
    ['group.POST("",', 'group.Match([]string{echo.PUT, echo.POST}, "",'],
    [REFUSAL, '&echo.HTTPError{Code: 409, Message: "tool_on_loan"}'],
    [REFUSAL, `${REFUSAL}.SetInternal(err)`],
    [
      USE,
      'e.HTTPErrorHandler = func(err error, c echo.Context) {\nif he, ok := err.(*echo.HTTPError); ok { c.JSON(he.Code, echo.Map{"error": he.Message}) }\n}',
    ],
    [
      USE,
      "e.HTTPErrorHandler = func(c *echo.Context, err error) {\nvar he *echo.HTTPError\nif errors.As(err, &he) { c.JSON(he.Code, he.Message) }\n}",
    ],
  ],
});

test.each([
  ["c.Created()", { 201: "passed", 409: "mismatch" }],
  ["plugins.Answer(c)", { 201: "unchecked", 409: "unchecked" }],
])("a handler type and a context of the project's own are followed to %s", async (answer, outcomes) => {
  const files = {
    "go.mod": "module shed\ngo 1.22\n",
    "main.go": `package main
import ("github.com/labstack/echo/v4"; "example.com/plugins")
type Own struct { echo.Context; member string }
func (c *Own) Created() error { return c.Context.JSON(201, c.member) }
type Action func(*Own) error
func (act Action) toEcho() echo.HandlerFunc { return func(c echo.Context) error { return act(c.(*Own)) } }
func post(e *echo.Echo, act Action) { e.POST("/loans", act.toEcho()) }
func main() { e := echo.New(); post(e, func(c *Own) error { return ${answer} }); e.Start("") }`,
  };
  expect(await judge(files, "POST /loans", ["201", "409"])).toEqual({ route: "passed", ...outcomes });
});
