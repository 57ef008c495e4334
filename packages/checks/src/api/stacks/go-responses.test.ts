import { expect, test } from "vitest";
import { endpoint, runCheck } from "../../test-support/run-check.js";
import { apiSourceCheck } from "../source-check.js";

const HEAD = `package main
import ("context"; "encoding/json"; "net/http"; "github.com/gin-gonic/gin"; "github.com/go-chi/render"; "github.com/gofiber/fiber/v2")
func allow(w http.ResponseWriter, r *http.Request) bool { if r.Host == "" { return true }; http.Error(w, "", 401); return false }
func send(w http.ResponseWriter, r *http.Request, status int) {
  if status == http.StatusOK { render.JSON(w, r, 1); return }
  render.JSON(w, r.WithContext(context.WithValue(r.Context(), render.StatusCtxKey, status)), 1)
}
`;
const mux = (body) =>
  `http.HandleFunc("POST /a", func(w http.ResponseWriter, r *http.Request) { ${body} }); http.ListenAndServe("", nil)`;
const gin = (body, path = "/a") => `gin.New().POST("${path}", func(c *gin.Context) { var v struct{}; ${body} })`;
const fiber = (body) => `fiber.New().Post("/a", func(c *fiber.Ctx) error { ${body} })`;
const project = (main) => ({ "go.mod": "module shed\ngo 1.22\n", "main.go": `${HEAD}func main() { ${main} }\n` });
const REFUSE = 'c.JSON(422, gin.H{"error": "bad"}); return';

test.each([
  ["a status after the body", mux("json.NewEncoder(w).Encode(1); w.WriteHeader(201)"), [200]],
  ["a second status", mux("w.WriteHeader(201); w.WriteHeader(200)"), [201]],
  [
    "a status after a body in every branch",
    mux('if r.Host == "" { w.Write(nil) } else { w.Write(nil) }; w.WriteHeader(201)'),
    [200],
  ],
  ["a status after a helper that may have answered", mux("if !allow(w, r) { return }; w.WriteHeader(201)"), [201, 401]],
  ["a body after a helper that may have answered", mux("if !allow(w, r) { return }; w.Write(nil)"), [200, 401]],
  ["render's status in the context", mux("send(w, r, http.StatusCreated)"), [201]],
  ["Gin's status, which waits for the body", gin("c.Status(200); c.JSON(201, v)"), [201]],
  ["Gin's status after the body", gin("c.JSON(200, v); c.Status(201)"), [200]],
  ["a refusal after Gin's Bind", gin(`if err := c.BindJSON(&v); err != nil { ${REFUSE} }; c.Status(201)`), [201, 400]],
  [
    "a refusal after ShouldBind",
    gin(`if err := c.ShouldBindJSON(&v); err != nil { ${REFUSE} }; c.Status(201)`),
    [201, 422],
  ],
  ["Fiber's status after the body", fiber("c.JSON(1); c.Status(201); return nil"), [201]],
])("%s", async (_, main, sent) => {
  const statuses = [200, 201, 400, 401, 422];
  const { outcomes } = await runCheck(apiSourceCheck, project(main), [endpoint("POST /a", statuses.map(String))]);
  expect(statuses.map((status) => outcomes[`POST /a ${status}`])).toEqual(
    statuses.map((status) => (sent.includes(status) ? "passed" : "mismatch")),
  );
});

test.each([
  ["Gin", project(gin("", "/a/{id}"))],
  ["Flask", { "app.py": 'from flask import Flask\napp = Flask("a")\n@app.post("/a/{id}")\ndef a(id): return ""\n' }],
])("braces are no parameter in %s", async (_, files) => {
  const { outcomes } = await runCheck(apiSourceCheck, files, [endpoint("POST /a/{id}")]);
  expect(outcomes).toEqual({ "POST /a/{id}": "mismatch" });
});
