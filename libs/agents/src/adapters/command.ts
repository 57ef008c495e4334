import * as z from "zod";
import { usageSchema } from "../calls/usage.js";
import type { Adapter, AgentEvent } from "./adapter.js";
import { parseLine } from "./parse-line.js";

/** EX_TEMPFAIL and EX_NOPERM of sysexits.h. */
const EXIT_TRY_LATER = 75;
const EXIT_BAD_KEY = 77;

const lineSchema = z.discriminatedUnion("type", [
  usageSchema.extend({ type: z.literal("usage") }),
  z.object({ type: z.literal("session"), id: z.string().min(1) }),
  z.object({ type: z.literal("edit"), path: z.string() }),
]);

/** Any program. It learns the call's settings from its environment, and nothing holds it to them. */
export const commandAdapter: Adapter = {
  title: "The agent command",
  installHint: "Set agent.command in gatewright.yaml to a program and its arguments, such as [node, agent.js].",
  keyHint: "Check the credentials that the command uses.",
  cumulative: [],

  prepare: ({ args, role, access, model, output, session }) => ({
    args,
    env: {
      GATEWRIGHT_ROLE: role,
      GATEWRIGHT_ACCESS: access,
      GATEWRIGHT_MODEL: model,
      GATEWRIGHT_OUTPUT: output,
      GATEWRIGHT_SESSION: session,
    },
  }),

  readLine(line): AgentEvent[] {
    const report = parseLine(line, lineSchema);
    if (report === undefined) return line.trim() === "" ? [] : [{ type: "message", text: line }];
    if (report.type !== "usage") return [report];
    const { type, ...usage } = report;
    return [{ type, usage }];
  },

  readExit({ exitCode }): AgentEvent[] {
    const text = `exit code ${exitCode}`;
    if (exitCode === EXIT_TRY_LATER) return [{ type: "trouble", cause: "rate-limit", text }];
    return exitCode === EXIT_BAD_KEY ? [{ type: "trouble", cause: "bad-key", text }] : [];
  },
};
