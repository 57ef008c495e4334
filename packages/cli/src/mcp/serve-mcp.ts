import { inspectProject } from "@gatewright/agents";
import { GatewrightError } from "@gatewright/artifacts";
import { learnEnvFiles, maskData, runCancellable } from "@gatewright/project";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import * as z from "zod";
import type { Tool, ToolContext } from "./tool.js";
import { ARTIFACTS_TOOLS } from "./tools/artifacts-tools.js";
import { LEAD_TOOLS } from "./tools/lead-tools.js";
import { LEDGER_TOOLS } from "./tools/ledger-tools.js";
import { WORKFLOW_TOOLS } from "./tools/workflow-tools.js";

export const TOOLS: Tool[] = [...WORKFLOW_TOOLS, ...ARTIFACTS_TOOLS, ...LEDGER_TOOLS, ...LEAD_TOOLS];

const INSTRUCTIONS =
  "Gatewright keeps the books under .kairos/ and .kiko/. Do not count rows, pick ids, apply the pipeline rules or " +
  "judge a contract yourself: call the tool and act on its answer. A question, or the verdict human, is for the user.";

export interface McpOptions {
  /** The project's real path. */
  root: string;
  release: string;
  /** The schemas of the commands' documents, by name. */
  schemas: Record<string, z.ZodType>;
}

/** Serves until stdin closes. */
export async function serveMcp({ root, release, schemas }: McpOptions): Promise<void> {
  // Paths in inputs and in diagnostics then count from the root.
  process.chdir(root);
  const server = new McpServer({ name: "gatewright", version: release }, { instructions: INSTRUCTIONS });
  let lastWrite: Promise<unknown> = Promise.resolve();
  for (const tool of TOOLS) {
    const output = describeOutput(schemas[tool.output]);
    const annotations = { readOnlyHint: !tool.writes };
    const config = { description: tool.description, inputSchema: tool.input, outputSchema: output, annotations };
    server.registerTool(tool.name, config, (input, { _meta, signal, sendNotification }) => {
      const progressToken = _meta?.progressToken;
      let progress = 0;
      const onProgress = (message: string): void => {
        if (progressToken === undefined) return;
        progress += 1;
        sendNotification({
          method: "notifications/progress",
          params: maskData({ progressToken, progress, message }),
        }).catch(() => {});
      };
      const call = (): Promise<CallToolResult> => callTool(tool, input, output, { root, onProgress }, signal);
      if (!tool.writes) return call();
      // Hosts send calls side by side. A second step on one feature would be refused, so writers take turns.
      const result = lastWrite.then(call);
      lastWrite = result;
      return result;
    });
  }
  await server.connect(new StdioServerTransport());
}

/** MCP describes only objects, so a result that has several forms goes without a schema. */
function describeOutput(schema: z.ZodType | undefined): z.ZodObject | undefined {
  return schema instanceof z.ZodObject ? schema.extend({ version: z.literal(1) }) : undefined;
}

async function callTool(
  tool: Tool,
  input: Record<string, unknown>,
  output: z.ZodObject | undefined,
  context: ToolContext,
  signal: AbortSignal,
): Promise<CallToolResult> {
  try {
    signal.throwIfAborted();
    learnEnvFiles(context.root);
    const run = async (): Promise<object> => tool.run(input, context);
    const given = await runCancellable(signal, () => (tool.isController ? run() : inspectProject(context.root, run)));
    const result = { ...(tool.verbatim ? given : maskData(given)), version: 1 };
    const document = output?.parse(result) ?? result;
    return { content: [{ type: "text", text: JSON.stringify(document) }], structuredContent: document };
  } catch (error) {
    const { message } = error as Error;
    const cause = "syscall" in (error as Error) ? "system" : "internal";
    const { code, hint } = error instanceof GatewrightError ? error : { code: cause, hint: "" };
    const text = JSON.stringify(maskData({ kind: "error", version: 1, code, message, hint }));
    return { content: [{ type: "text", text }], isError: true };
  }
}
