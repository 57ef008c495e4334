import { GO_SERVICE } from "../test-support/go-service.js";
import { CONFLICT, EVERY_ENDPOINT, NOT_FOUND, testFixture } from "../test-support/stack-fixture.js";

const FILES = {
  "cmd/shed/main.go": `package main

import (
	"log"
	"net/http"
	"os"

	"example.com/shed/internal/lending"
	"example.com/shed/internal/web"
)

func logged(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		log.Println(r.URL.Path)
		next.ServeHTTP(w, r)
	})
}

func main() {
	http.Handle("/api/v1/", logged(http.StripPrefix("/api/v1", web.NewServer(lending.New()))))
	http.Handle("/", http.FileServer(http.Dir("public")))
	log.Fatal(http.ListenAndServe(os.Getenv("ADDRESS"), nil))
}
`,
  "internal/web/server.go": `package web

import (
	"net/http"

	"example.com/shed/internal/lending"
)

type Server struct {
	*http.ServeMux
	service lending.Service
}

func NewServer(service lending.Service) *Server {
	s := &Server{ServeMux: http.NewServeMux(), service: service}
	s.HandleFunc(http.MethodPost+" /loans", s.lend)
	s.HandleFunc("/loans/{loan}", s.loan)
	s.HandleFunc("GET /loans/overdue", func(http.ResponseWriter, *http.Request) {})
	return s
}
`,
  "internal/web/loans.go": `package web

import (
	"encoding/json"
	"fmt"
	"net/http"

	"example.com/shed/internal/lending"
)

func (s *Server) lend(w http.ResponseWriter, r *http.Request) {
	loan, err := s.service.Lend(r.FormValue("tool"))
	if err != nil {
		http.Error(w, \`{"error": "tool_on_loan"}\`, http.StatusConflict)
		return
	}
	w.WriteHeader(http.StatusCreated)
	json.NewEncoder(w).Encode(loan)
}

func (s *Server) loan(w http.ResponseWriter, r *http.Request) {
	switch r.Method {
	case http.MethodGet:
		loan, err := s.service.Find(r.PathValue("loan"))
		if err != nil {
			status, code := describe(err)
			w.WriteHeader(status)
			fmt.Fprintf(w, \`{"error": %q}\`, code)
			return
		}
		json.NewEncoder(w).Encode(loan)
	case "DELETE":
		w.WriteHeader(http.StatusNoContent)
	default:
		w.WriteHeader(http.StatusMethodNotAllowed)
	}
}

func describe(err error) (int, string) {
	switch err {
	case lending.ErrNotFound:
		return http.StatusNotFound, "loan_not_found"
	}
	return 500, "internal"
}
`,
  ...GO_SERVICE,
};

const OVERDUE = 's.HandleFunc("GET /loans/overdue", func(http.ResponseWriter, *http.Request) {})';
const DESCRIBE = "status, code := describe(err)";

testFixture(FILES, {
  drifts: [
    ['Handle("/api/v1/"', 'Handle("/api/v2/"', ...EVERY_ENDPOINT],
    ['StripPrefix("/api/v1"', 'StripPrefix("/api"', ...EVERY_ENDPOINT],
    ['"ADDRESS"), nil', '"ADDRESS"), http.NewServeMux()', ...EVERY_ENDPOINT],
    ["http.MethodPost", "http.MethodPut", "POST /loans"],
    [OVERDUE, "", "GET /loans/overdue"],
    ['case "DELETE"', 'case "PATCH"', "DELETE /loans/{id} 204"],
    [OVERDUE, `${OVERDUE}\ns.HandleFunc("DELETE /loans/{id}", http.NotFound)`, "DELETE /loans/{id} 204"],
    ["w.WriteHeader(http.StatusCreated)", "", "POST /loans 201"],
    ['"tool_on_loan"', '"busy"', CONFLICT],
    ["err = ErrNotFound", "err = ErrOnLoan", NOT_FOUND],
    ['"loan_not_found"\n\t}\n\treturn 500, "internal"', '"internal"\n\t}\n\treturn 500, "loan_not_found"', NOT_FOUND],
  ],
  doubts: [
    ['"GET /loans/overdue"', '"GET /loans/overdue/{$}"', "GET /loans/overdue"],
    ["w.WriteHeader(http.StatusCreated)", "status := 200\nchoose(&status)\nw.WriteHeader(status)", "POST /loans 201"],
    ["go 1.22", "go 1.21", "POST /loans"],
    [
      OVERDUE,
      's.HandleFunc("/loans/", func(w http.ResponseWriter, r *http.Request) { pages[r.URL.Path](w) })',
      "GET /loans/overdue",
    ],
    ['"ADDRESS"), nil', '"ADDRESS"), plugins.Router()', "POST /loans"],
    [
      DESCRIBE,
      'status, code := 500, "internal"\nif err == lending.ErrNotFound {\nstatus, code = 404, "loan_not_found"\n}',
      NOT_FOUND,
    ],
  ],
  refactors: [
    ['"GET /loans/overdue"', '"GET  /loans/overdue"'],
    ['"/loans/{loan}"', '"/loans/{loan...}"'],
    ["case http.MethodGet:", 'case http.MethodGet:\nfallthrough\ncase "HEAD":'],
    ["json.NewEncoder(w).Encode(loan)", "data, _ := json.Marshal(loan)\nw.Write(data)"],
  ],
});
