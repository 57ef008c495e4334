import type { CommandSet } from "@gatewright/command";
import { Check } from "./check.js";
import { Close } from "./close.js";
import { Draft } from "./draft.js";
import { Plan } from "./plan.js";
import { Publish } from "./publish.js";
import { Scope } from "./scope.js";
import { DispatchedStep } from "./step.js";
import { Verify } from "./verify.js";

export const COMMAND_SET: CommandSet = {
  summary: "Plan, verify, scope and close a KAIROS layered build by checking code against its contracts",
  commands: {
    "lead plan": Plan,
    "lead verify": Verify,
    "lead scope": Scope,
    "lead close": Close,
    "lead step": DispatchedStep,
    "lead check": Check,
    "lead draft": Draft,
    "lead publish": Publish,
  },
  async loadSchemas() {
    const { checkReportSchema, draftReportSchema, publishReportSchema } = await import("@gatewright/contracts");
    const { findingsSchema } = await import("../model/findings.js");
    const { planReportSchema } = await import("../model/plan-report.js");
    const { stepReportSchema } = await import("../model/step-report.js");
    return {
      "lead-draft": draftReportSchema,
      "lead-publish": publishReportSchema,
      "lead-plan": planReportSchema,
      "lead-verify": stepReportSchema,
      "lead-scope": stepReportSchema,
      "lead-close": stepReportSchema,
      check: checkReportSchema,
      findings: findingsSchema,
    };
  },
};
