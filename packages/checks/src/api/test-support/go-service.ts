/** The part of the Go fixtures that knows nothing of HTTP. */
export const GO_SERVICE = {
  "go.mod": "module example.com/shed\n\ngo 1.22\n",
  "internal/lending/errors.go": `package lending

import "errors"

var (
	ErrNotFound = errors.New("no such loan")
	ErrOnLoan   = errors.New("the tool is out")
)
`,
  "internal/lending/service.go": `package lending

import "fmt"

type Loan struct {
	ID string \`json:"id"\`
}

type Service interface {
	Lend(tool string) (*Loan, error)
	Find(id string) (*Loan, error)
}

type memory struct{ loans map[string]*Loan }

func New() Service { return &memory{loans: make(map[string]*Loan)} }

func (m *memory) Lend(tool string) (*Loan, error) {
	if _, out := m.loans[tool]; out {
		return nil, fmt.Errorf("lend %s: %w", tool, ErrOnLoan)
	}
	m.loans[tool] = &Loan{ID: tool}
	return m.loans[tool], nil
}

func (m *memory) Find(id string) (loan *Loan, err error) {
	loan, ok := m.loans[id]
	if !ok {
		err = ErrNotFound
	}
	return
}
`,
  "internal/lending/service_test.go": `package lending

import "net/http"

func init() {
	http.HandleFunc("DELETE /api/v1/loans/{id}", http.NotFound)
	http.ListenAndServe("", nil)
}
`,
  "vendor/example.com/demo/main.go": `package main

import "net/http"

func main() {
	http.HandleFunc("/api/v1/loans/overdue", http.NotFound)
	http.ListenAndServe("", nil)
}
`,
};
