import { test } from "vitest";
import { checkStack } from "./stacks.js";

const APP = `package kilns
import ("fmt"; "io"; "net/http")
func NewApp() http.Handler {
  mux := http.NewServeMux()
  mux.HandleFunc("POST /kilns/{id}/fire", func(w http.ResponseWriter, r *http.Request) {
    io.ReadAll(r.Body)
    if r.PathValue("id") == "9" { w.WriteHeader(409); fmt.Fprint(w, \`{"error":"kiln_hot"}\`); return }
    w.WriteHeader(201)
    w.Write([]byte(\`{"id":1}\`))
  })
  return mux
}`;

const RECORD = "recorder := httptest.NewRecorder(); app.ServeHTTP(recorder, request); return recorder.Code";
const SENDERS = {
  "a recorder and httptest.NewRequest": `request := httptest.NewRequest("POST", path, body); ${RECORD}`,
  "a recorder and http.NewRequest": `request, _ := http.NewRequest("POST", path, body); ${RECORD}`,
  "a server": `server := httptest.NewServer(app); defer server.Close()
    response, _ := http.Post(server.URL+path, "application/json", body); response.Body.Close(); return response.StatusCode`,
};

test.each(Object.keys(SENDERS))("parallel tests with %s, and the user's own GOFLAGS", (sender) =>
  checkStack(
    {
      "go.mod": "module kilns\n\ngo 1.23\n",
      "app.go": APP,
      "app_test.go": `//go:build clay

package kilns
import ("net/http"; "net/http/httptest"; "strings"; "testing")
func send(app http.Handler, path string) int { body := strings.NewReader(\`{"cone":6}\`); ${SENDERS[sender]} }
func TestFires(t *testing.T) { t.Parallel(); if send(NewApp(), "/kilns/1/fire") != 201 { t.Fail() } }
func TestShrugs(t *testing.T) { t.Parallel(); t.Run("inner", func(*testing.T) { send(NewApp(), "/kilns/9/fire") }) }
func TestIsLost(t *testing.T) { t.Parallel(); if send(NewApp(), "/nowhere") != 404 { t.Fail() } }
func TestStubs(t *testing.T) {
  stub := func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "kiln_hot", 409) }
  if send(http.HandlerFunc(stub), "/kilns/2/fire") != 409 { t.Fail() }
}`,
    },
    "go test ./...",
    { env: { GOFLAGS: "-tags=clay" } },
  ),
);
