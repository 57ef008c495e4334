import { expect, test } from "vitest";
import { listFunctions } from "./list-functions.js";

const showParameter = ({ name, keys, isOptional, isRest }) =>
  `${isRest ? "..." : ""}${name ?? `{${keys}}`}${isOptional ? "?" : ""}`;

test.each([
  [
    "a.ts",
    "export function send(this: X, to: string, n = 1, ...rest) {}\ndeclare function no(a);",
    ["send(to, n?, ...rest)"],
  ],
  [
    "a.js",
    "class M { send({ to }) {} ping = (a) => a }\nconst api = { list(page) {} };",
    ["M.send({to})", "M.ping(a)", "api.list(page)"],
  ],
  ["a.cjs", "exports.send = function (to) {};\nconst wrapped = memo(x), limit = 3;", ["send(to)", "wrapped?"]],
  [
    "a.py",
    "class M:\n  def send(self, to: str, *, n: int = 1, **more): pass\ndef f(a, b=2): pass\n",
    ["f(a, b?)", "M.send(to, n?, ...more)"],
  ],
  [
    "a.go",
    "package a\nfunc (m *M) Send(to, cc string, n ...int) {}\ntype I interface { No(a int) }\n",
    ["M.Send(to, cc, ...n)"],
  ],
  [
    "A.java",
    "class M { void send(@Valid String to, int... n) {} }\ninterface I { void no(int a); }",
    ["M.send(to, ...n)"],
  ],
  ["a.rb", "class M\n  def send(to, n = 1, cc:, &block)\n  end\nend\n", ["M.send(to, n?, cc)"]],
  ["a.php", "<?php class M { function send(string $to, $n = 1) {} }", ["M.send(to, n?)"]],
  ["a.cs", "class M { void Send(string to, int n = 1) {} }", ["M.Send(to, n?)"]],
  ["a.rs", "impl M { fn send(&self, to: &str) {} }", ["M.send(to)"]],
])("lists what %s implements", async (file, source, expected) => {
  const shown = (await listFunctions(file, source)).map(
    ({ owner, name, parameters }) =>
      `${owner ? `${owner}.` : ""}${name}${parameters ? `(${parameters.map(showParameter).join(", ")})` : "?"}`,
  );
  expect(shown.toSorted()).toEqual(expected.toSorted());
});

test("says nothing of a file that it cannot read", async () => {
  expect([await listFunctions("a.kt", "fun f() {}"), await listFunctions("a.js", "function (")]).toEqual([null, null]);
});
