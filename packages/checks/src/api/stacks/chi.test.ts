import { GO_SERVICE } from "../test-support/go-service.js";
import { CONFLICT, EVERY_ENDPOINT, NOT_FOUND, testFixture } from "../test-support/stack-fixture.js";

const FILES = {
  "main.go": `package main

import (
	"fmt"
	"log"
	"net/http"
	"os"

	"example.com/shed/internal/lending"
	api "example.com/shed/internal/web"
	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
)

const version = 1

func main() {
	root := chi.NewRouter()
	root.Use(middleware.Recoverer)
	service := lending.New()
	root.Route(fmt.Sprintf("/api/v%d", version), func(r chi.Router) {
		r.Mount("/loans", api.Routes(service))
	})
	server := &http.Server{Addr: os.Getenv("ADDRESS"), Handler: root}
	log.Fatal(server.ListenAndServe())
}
`,
  "internal/web/routes.go": `package web

import (
	"net/http"

	"example.com/shed/internal/lending"
	"github.com/go-chi/chi/v5"
)

func Routes(service lending.Service) http.Handler {
	r := chi.NewRouter()
	r.Method("POST", "/", endpoint(func(w http.ResponseWriter, r *http.Request) error {
		loan, err := service.Lend(r.URL.Query().Get("tool"))
		if err != nil {
			return &problem{http.StatusConflict, "tool_on_loan"}
		}
		if loan.ID == "broken" {
			return &problem{http.StatusLocked, "tool_broken"}
		}
		return respond(w, http.StatusCreated, loan)
	}))
	r.Route("/{loan}", func(r chi.Router) {
		r.Get("/", endpoint(func(w http.ResponseWriter, r *http.Request) error {
			loan, err := service.Find(chi.URLParam(r, "loan"))
			if err != nil {
				return &problem{Status: 404, Code: "loan_not_found"}
			}
			return respond(w, 200, loan)
		}).ServeHTTP)
		r.Delete("/", remove)
	})
	r.Group(func(r chi.Router) {
		r.Get("/overdue", func(w http.ResponseWriter, _ *http.Request) { w.Write([]byte("[]")) })
	})
	return r
}

func remove(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }
`,
  "internal/web/respond.go": `package web

import (
	"encoding/json"
	"errors"
	"net/http"
)

type problem struct {
	Status int    \`json:"-"\`
	Code   string \`json:"error"\`
}

func (p *problem) Error() string { return p.Code }

type endpoint func(http.ResponseWriter, *http.Request) error

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	err := e(w, r)
	var p *problem
	if errors.As(err, &p) {
		respond(w, p.Status, p)
	}
}

func respond[T any](w http.ResponseWriter, status int, body T) error {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	return json.NewEncoder(w).Encode(body)
}
`,
  ...GO_SERVICE,
};

const MOUNT = 'r.Mount("/loans", api.Routes(service))';
const AS = "var p *problem\n\tif errors.As(err, &p) {";

testFixture(FILES, {
  drifts: [
    ["version = 1", "version = 2", ...EVERY_ENDPOINT],
    [MOUNT, "api.Routes(service)", ...EVERY_ENDPOINT],
    ['r.Delete("/", remove)', 'r.Put("/", remove)', "DELETE /loans/{id}"],
    ['"/overdue"', '"/overdue/all"', "GET /loans/overdue"],
    [
      'r.Delete("/", remove)',
      'r.Delete("/", remove)\nr.Delete("/", func(http.ResponseWriter, *http.Request) {})',
      "DELETE /loans/{id} 204",
    ],
    ["http.StatusCreated", "http.StatusOK", "POST /loans 201"],
    [
      'http.StatusConflict, "tool_on_loan"}',
      'http.StatusLocked, "tool_on_loan"}\n}\nif loan == nil {\nreturn &problem{409, "other"}',
      CONFLICT,
    ],
    ['Code: "loan_not_found"', 'Code: "gone"', NOT_FOUND],
  ],
  doubts: [
    [MOUNT, 'r.Mount("/loans", plugins.Loans(service))', "POST /loans"],
    [MOUNT, "plugins.Provide(api.Routes)", "POST /loans"],
    ['r.Delete("/", remove)', 'r.Delete("/", plugins.Remove)', "DELETE /loans/{id} 204"],
    ['return &problem{Status: 404, Code: "loan_not_found"}', "return plugins.Explain(err)", NOT_FOUND],
  ],
  refactors: [
    ['"/{loan}"', '"/{loan:[a-z0-9]+}"'],
    [MOUNT, 'r.With(middleware.NoCache).Mount("/loans/", api.Routes(service))'],
    ['r.Delete("/", remove)', 'r.HandleFunc("DELETE /", remove)'],
    [AS, "_ = errors.Unwrap\nif p, ok := err.(*problem); ok {"],
    [AS, "_ = errors.Unwrap\nswitch p := err.(type) {\ncase *problem:"],
    [", Handler: root}", "}\nserver.Handler = root"],
  ],
});
