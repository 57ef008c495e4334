// Runs the commands that agents call most on copies of the examples, and keeps the bytecode that V8 made for them.
// A later start then skips compiling, which is about two fifths of its time.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PLAIN_GIT } from "../scripts/commit-folder.js";
import { copyDurations } from "../scripts/copy-durations.js";
import { copyToolshed, FEATURE } from "../scripts/copy-toolshed.js";
import { ROOT } from "./entries.js";

/** The exit codes of a command that did its work. */
const ANSWERS = [0, 1, 4];

warmUp(copyToolshed, [
  ["artifacts", "validate", ".kairos"],
  ["derive", FEATURE, "--issue", "issue.md"],
  ["ledger", "add", FEATURE, "question", "Who may extend a loan?"],
  ["lead", "plan", FEATURE],
  ["routes"],
]);
warmUp(copyWithoutPrograms, [
  ["lead", "plan", FEATURE],
  ["lead", "verify", FEATURE],
]);
warmUp(writeServers, [["lead", "check", "api", "--contracts", "contracts.md"]]);
warmUp(copyDurations, [
  ["kiko", "setup"],
  ["kiko", "next"],
  // The second call finds the dispatch still out, which is another path.
  ["kiko", "next"],
]);

/** A build starts no app, no test runner and no database. */
function copyWithoutPrograms(cwd) {
  copyToolshed(cwd);
  rmSync(join(cwd, "migrations"), { recursive: true });
  writeFileSync(
    join(cwd, "gatewright.yaml"),
    "layers: { backend: src/**, frontend: web/** }\ntest: { command: exit 1 }\n",
  );
}

/** The example is JavaScript. These bring in the judge, and the readers of TypeScript, Python and Go. */
function writeServers(folder) {
  const describe = (path) => `### \`POST ${path}\`

**Request**

| Field | Type | Required | Constraints |
| --- | --- | --- | --- |
| name | string | yes | — |

**Responses**

| Status | Body |
| --- | --- |
| 200 | name (string) |
| 409 | — |
`;
  const files = {
    "contracts.md": `## CONTRACT 2: API CONTRACT\n\n${["/a", "/b", "/c"].map(describe).join("\n")}`,
    "app.ts": `import { Hono } from "hono";
import { z } from "zod";
interface Tool<Name = string> { name: Name; tags?: string[] }
class Shed { constructor(private readonly tools: Tool[]) {} has = (name: string): boolean => this.tools.length > 0; }
export default new Hono().post("/a", async (c) => {
  const tool = z.object({ name: z.string() }).parse(await c.req.json()) as Tool;
  return new Shed([]).has(\`\${tool.name}\`) ? c.json({}, 409) : c.json(tool);
});`,
    "app.py": `from fastapi import FastAPI, HTTPException
from pydantic import BaseModel
app = FastAPI()
class Tool(BaseModel):
    name: str
@app.post("/b")
def add(tool: Tool) -> Tool:
    for name in ["saw"]:
        if tool.name == name: raise HTTPException(409)
    return tool
`,
    "go.mod": "module shed\n\ngo 1.22\n",
    "main.go": `package main
import "github.com/gin-gonic/gin"
type Tool struct { Name string \`json:"name" binding:"required"\` }
func add(c *gin.Context) {
  var tool Tool
  if err := c.BindJSON(&tool); err != nil { return }
  if tool.Name == "saw" { c.Status(409) } else { c.JSON(200, tool) }
}
func main() { r := gin.New(); r.POST("/c", add); r.Run() }
`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
}

function warmUp(copyExample, commands) {
  const cwd = mkdtempSync(join(tmpdir(), "gatewright-build-"));
  try {
    copyExample(cwd);
    for (const args of commands) {
      const program = ["--require", `${ROOT}tools/save-bytecode.cjs`, `${ROOT}bin/gatewright.js`];
      const { status, stderr } = spawnSync(process.execPath, [...program, ...args], { cwd, env: PLAIN_GIT });
      // The cache only saves time, so a command that fails here must not fail an install.
      if (!ANSWERS.includes(status)) console.warn(`gatewright ${args.join(" ")} exited with ${status}: ${stderr}`);
    }
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
