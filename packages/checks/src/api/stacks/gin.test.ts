import { GO_SERVICE } from "../test-support/go-service.js";
import { CONFLICT, EVERY_ENDPOINT, NOT_FOUND, testFixture } from "../test-support/stack-fixture.js";

const FILES = {
  "cmd/shed/main.go": `package main

import (
	"os"

	"example.com/shed/internal/lending"
	"example.com/shed/internal/web"
	"github.com/gin-gonic/gin"
)

func main() {
	engine := gin.Default()
	api := engine.Group(web.Prefix).Group("v1")
	web.NewLoans(lending.New()).Register(api)
	engine.Run(os.Getenv("ADDRESS"))
}
`,
  "internal/web/routes.go": `package web

import "github.com/gin-gonic/gin"

const Prefix = "/" + "api"

func (h *Loans) Register(api *gin.RouterGroup) {
	loans := api.Group("/loans")
	{
		loans.POST("", h.lend)
		loans.GET("/:loanID", h.show)
		loans.GET("/overdue", func(c *gin.Context) { c.JSON(200, []string{}) })
		loans.DELETE("/:loanID", h.remove)
	}
}
`,
  "internal/web/loans.go": `package web

import (
	"errors"
	"net/http"

	"example.com/shed/internal/lending"
	"github.com/gin-gonic/gin"
)

type Loans struct{ service lending.Service }

func NewLoans(service lending.Service) *Loans { return &Loans{service} }

func (h *Loans) lend(c *gin.Context) {
	var body struct{ Tool string }
	if err := c.ShouldBindJSON(&body); err != nil {
		fail(c, err)
		return
	}
	loan, err := h.service.Lend(body.Tool)
	if err != nil {
		fail(c, err)
		return
	}
	c.JSON(http.StatusCreated, loan)
}

func (h *Loans) show(c *gin.Context) {
	if loan, err := h.service.Find(c.Param("loanID")); err != nil {
		fail(c, err)
	} else {
		c.JSON(http.StatusOK, loan)
	}
}

func (h *Loans) remove(c *gin.Context) { c.Status(http.StatusNoContent) }

func fail(c *gin.Context, err error) {
	switch {
	case errors.Is(err, lending.ErrOnLoan):
		c.AbortWithStatusJSON(http.StatusConflict, gin.H{"error": "tool_on_loan", "message": err.Error()})
	case err == lending.ErrNotFound:
		c.JSON(404, gin.H{"error": "loan_not_found"})
	default:
		c.JSON(400, gin.H{"error": "invalid"})
	}
}
`,
  ...GO_SERVICE,
};

const GUARD = 'func(c *gin.Context) { c.AbortWithStatusJSON(404, gin.H{"error": "loan_not_found"}) }';
const SHOW = 'loans.GET("/:loanID", h.show)';
const BLIND_SHOW = 'loans.GET("/:loanID", func(c *gin.Context) { c.Status(200) })';

testFixture(FILES, {
  drifts: [
    ['"api"', '"rest"', ...EVERY_ENDPOINT],
    ["web.NewLoans(lending.New()).Register(api)", "_, _ = api, lending.New()", ...EVERY_ENDPOINT],
    ["loans.DELETE", "// loans.DELETE", "DELETE /loans/{id}"],
    ["loans.POST", "loans.PUT", "POST /loans"],
    ['"/overdue"', '"/late"', "GET /loans/overdue"],
    ["http.StatusCreated", "http.StatusOK", "POST /loans 201"],
    ["http.StatusOK", "http.StatusAccepted", "GET /loans/{id} 200"],
    ["http.StatusConflict", "http.StatusGone", CONFLICT],
    ['"loan_not_found"', '"missing"', NOT_FOUND],
    ["tool, ErrOnLoan", "tool, ErrNotFound", CONFLICT],
    ["%s: %w", "%s: %v", CONFLICT],
    [SHOW, `${BLIND_SHOW}\nloans.Use(${GUARD})`, NOT_FOUND],
  ],
  doubts: [
    ["web.Prefix", 'os.Getenv("PREFIX")', "POST /loans"],
    ["loans.DELETE(", "loans.DELETE((", "DELETE /loans/{id}"],
    ["func fail(", "func fail((", CONFLICT],
    ["web.NewLoans(lending.New()).Register(api)", "plugins.Install(api)", "POST /loans"],
    ["lending.New()", "plugins.Load()", CONFLICT],
    ["c.JSON(http.StatusCreated, loan)", "plugins.Created(c, loan)", "POST /loans 201"],
    [SHOW, `loans.Use(${GUARD})\n${BLIND_SHOW}`, NOT_FOUND],
    ['loans.DELETE("/:loanID", h.remove)', 'loans.Handle(plugins.Verb(), "/:id", h.remove)', "DELETE /loans/{id}"],
  ],
  refactors: [
    ['loans.POST("", h.lend)', 'loans.Any("/", h.lend)'],
    ['loans.POST("", h.lend)', 'api.Match([]string{"PUT", "POST"}, "loans", gin.Logger(), h.lend)'],
    [
      SHOW,
      'for _, r := range []struct{ verb, path string; run gin.HandlerFunc }{{"GET", "/:loanID", h.show}} {\nloans.Handle(r.verb, r.path, r.run)\n}',
    ],
    ["c.Status(http.StatusNoContent)", "c.Writer.WriteHeader(204)"],
  ],
});
