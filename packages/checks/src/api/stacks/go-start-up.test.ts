import { expect, test } from "vitest";
import { endpoint, runCheck } from "../../test-support/run-check.js";
import { apiSourceCheck } from "../source-check.js";

const HEAD =
  'import ("net/http"; "os"; "github.com/go-chi/chi/v5"; "github.com/spf13/cobra"; "example.com/boot"; "shed/cli"; "shed/web")';
const ROUTES = 'r := chi.NewRouter(); r.Get("/gates", func(http.ResponseWriter, *http.Request) {})';
const LISTEN = `${ROUTES}; http.ListenAndServe("", r)`;
const chain = (last) =>
  Array.from(
    { length: 40 },
    (_, n) => `func step${n}(r chi.Router) { ${n < 39 ? `step${n + 1}(r); `.repeat(3) : last} }`,
  ).join("\n");

function check({ main, web = `func Listen() { ${LISTEN} }`, cli = "" }) {
  const file = (name, code) =>
    `package ${name}\n${HEAD.replace(`"shed/${name}"`, '"fmt"').replace(name === "web" ? '"shed/cli"' : "\0", '"io"')}\n${code}\n`;
  const files = {
    "go.mod": "module shed\ngo 1.22\n",
    "main.go": file("main", `func main() { ${main} }`),
    "cli/cli.go": file("cli", cli),
    "web/web.go": file("web", web),
  };
  return runCheck(apiSourceCheck, files, [endpoint("GET /gates"), endpoint("GET /locks")]);
}

test.each([
  [
    "a command that an imported package's init adds",
    ["passed", "mismatch"],
    {
      main: "cli.Root.Execute()",
      cli: "var Root = &cobra.Command{}\nvar up = &cobra.Command{Run: func(*cobra.Command, []string) { web.Listen() }}\nfunc init() { Root.AddCommand(up) }",
    },
  ],
  [
    "a method that a library calls",
    ["passed", "mismatch"],
    { main: "boot.Parse(&cli.Up{})", cli: "type Up struct{}\nfunc (Up) Run() { web.Listen() }" },
  ],
  [
    "many appends under conditions",
    ["passed", "mismatch"],
    {
      main: `var unset []string; ${'if os.Getenv("A") == "" { unset = append(unset, "A") }; '.repeat(60)} web.Listen()`,
    },
  ],
  [
    "a container that makes its router on first use, and has costly methods",
    ["passed", "mismatch"],
    {
      main: "c := &web.Box{}; c.Fill(); c.Part0(); c.Start()",
      web: `type Box struct{ r *chi.Mux }
func (c *Box) Router() *chi.Mux { if c.r == nil { c.r = chi.NewRouter() }; return c.r }
func (c *Box) Fill() { c.Router().Get("/gates", func(http.ResponseWriter, *http.Request) {}) }
func (c *Box) Start() { http.ListenAndServe("", c.Router()) }
${Array.from({ length: 20 }, (_, n) => `func (c *Box) Part${n}() { ${n < 19 ? `c.Part${n + 1}(); `.repeat(3) : ""} }`).join("\n")}`,
    },
  ],
  ["a server behind a false condition", ["unchecked", "unchecked"], { main: "if false { web.Listen() }" }],
  [
    "a router that is not seen to be mounted",
    ["unchecked", "unchecked"],
    {
      main: "boot.Parse(&web.Part{})",
      web: `type Part struct{}\nfunc (Part) Start() http.Handler { ${ROUTES}; return r }`,
    },
  ],
  [
    "a prefix from the environment",
    ["unchecked", "mismatch"],
    {
      main: "web.Listen()",
      web: `func Listen() { ${ROUTES}; top := chi.NewRouter(); top.Mount(os.Getenv("A"), r); http.ListenAndServe("", top) }`,
    },
  ],
  [
    "a second server that only redirects",
    ["passed", "mismatch"],
    {
      main: 'go http.ListenAndServe("", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "https://a"+r.RequestURI, 301) })); web.Listen()',
    },
  ],
])("with %s, a route that is there and one that is not are %j", async (_, expected, parts) => {
  expect(Object.values((await check(parts)).outcomes)).toEqual(expected);
});

test("start-up code that runs out of steps is a doubt with its line, and what comes after it is read", async () => {
  const web = `${chain("")}\nfunc Listen() { top := chi.NewRouter(); step0(top); ${ROUTES}; top.Mount("/", r); http.ListenAndServe("", top) }`;
  const { outcomes, unchecked } = await check({ main: "web.Listen()", web });
  expect(outcomes["GET /gates"]).toBe("passed");
  expect(unchecked).toEqual([expect.stringMatching(/^GET \/locks: web\/web\.go:\d+: .*step\d+/)]);
});

test("a function that is nested too deeply is a doubt about that function", async () => {
  const cli = `func More(r chi.Router) { r.Get("/locks", ${"(".repeat(20_000)}nil${")".repeat(20_000)}) }`;
  const { outcomes, unchecked } = await check({ main: "cli.More(chi.NewRouter()); web.Listen()", cli });
  expect(outcomes["GET /gates"]).toBe("passed");
  expect(unchecked).toEqual([expect.stringMatching(/^GET \/locks: (main|cli\/cli)\.go:3/)]);
});
