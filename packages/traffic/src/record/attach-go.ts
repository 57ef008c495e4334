import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Env, quoteCause, runProcess } from "@gatewright/project";

const HOOKS = `
var GatewrightOnNew func(*Request, io.Reader)
var GatewrightOnSend func(*Request)
`;

type Patch = (source: string, recorder: string) => string;

/** What is added to each file of the standard library. No line moves. */
const PATCHES: Record<string, Patch> = {
  "request.go": (source) =>
    insert(
      source,
      /^(func NewRequestWithContext\(.*\)) \(\*Request, error\) \{/m,
      "$1 (made *Request, _ error) { defer func() { if made != nil && GatewrightOnNew != nil { GatewrightOnNew(made, body) } }();",
    ) + HOOKS,
  "client.go": (source) =>
    insert(source, /^func \(c \*Client\) do\(req .*\{/m, "$& if GatewrightOnSend != nil { GatewrightOnSend(req) };"),
  "httptest/httptest.go": (source) =>
    insert(
      source,
      source.includes("func NewRequestWithContext(")
        ? /^(func NewRequestWithContext\(.*\)) \*http\.Request \{/m
        : /^(func NewRequest\(.*\)) \*http\.Request \{/m,
      "$1 (made *http.Request) { defer func() { if made != nil { gwOnNew(made, body) } }();",
    ),
  "httptest/recorder.go": (source) =>
    insert(source, /^func \(rw \*ResponseRecorder\) Write(String|Header)?\(.*\{/gm, "$& defer gwOnWrite(rw);"),
  "httptest/server.go": (source, recorder) => {
    const [, imports = "", code = ""] = /^(import \([^)]*\))([\s\S]*)/m.exec(recorder) ?? [];
    const wrapped = insert(
      source,
      /^func \(s \*Server\) goServe\(\) \{/m,
      "$& s.Config.Handler = gwWrap(s.Config.Handler);",
    );
    return (
      insert(wrapped, /^package httptest$/m, `$&; ${imports.replaceAll(/(?<=")\n/g, ";").replaceAll("\n", "")}`) + code
    );
  },
};

/** Go has no preloading, so the build is given patched copies of `net/http` files. Gives the flag, and Go's own. */
export async function attachGo(recorders: string, scratch: string, cwd: string, env: Env): Promise<[string, string]> {
  const go = async (...args: string[]): Promise<string> => {
    const { exitCode, stdout, output } = await runProcess({ command: ["go", ...args], cwd, env, stdoutIsData: true });
    if (exitCode !== 0) throw new Error(`go ${args[0]} failed: ${quoteCause(output)}`);
    return stdout;
  };
  const { GOROOT, GOFLAGS } = JSON.parse(await go("env", "-json", "GOROOT", "GOFLAGS")) as Record<string, string>;
  if (GOFLAGS?.includes("-overlay")) throw new Error("GOFLAGS has an overlay of its own");

  const recorder = readFileSync(join(recorders, "recorder.go"), "utf8");
  const replacements = Object.entries(PATCHES).map(([file, patch]) => {
    const [original, copy] = [join(GOROOT ?? "", "src/net/http", file), join(scratch, file.replace("/", "-"))];
    writeFileSync(copy, patch(readFileSync(original, "utf8"), recorder));
    return [original, copy];
  });
  const overlay = join(scratch, "overlay.json");
  writeFileSync(overlay, JSON.stringify({ Replace: Object.fromEntries(replacements) }));
  // The tests must not fail for our sake. What this builds is cached for them.
  await go("build", `-overlay=${overlay}`, "net/http/httptest");
  return [`-overlay=${overlay}`, GOFLAGS ?? ""];
}

function insert(source: string, place: RegExp, replacement: string): string {
  const patched = source.replace(place, replacement);
  if (patched === source) throw new Error("this version of Go's net/http is not known");
  return patched;
}
