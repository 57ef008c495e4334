import { GatewrightError } from "@gatewright/artifacts";
import type { StepOptions } from "../model/options.js";
import type { Stage } from "../model/step-report.js";

export interface Dispatch extends Pick<StepOptions, "feature" | "round" | "wave" | "passKind" | "recovery"> {
  step: "plan" | Stage;
  decisions: string[];
}

const STEPS: Record<string, Dispatch["step"]> = {
  "3a": "plan",
  plan: "plan",
  verify: "verify",
  scope: "scope",
  close: "close",
};
const LINE = /^[\s>*`•-]*([a-z][a-z _-]*?)[\s*`]*:(?:\*\*)?(.*)$/i;

/** Reads the `key: value` lines with which an orchestrator calls the lead. Other lines and keys are prose. */
export function parseDispatch(prompt: string): Dispatch {
  const entries = prompt
    .replace(/^\uFEFF/, "")
    .split(/\r?\n/)
    .flatMap((line) => {
      const [, key, value = ""] = LINE.exec(line) ?? [];
      return key === undefined ? [] : [{ key: key.toLowerCase().replaceAll(/[ -]+/g, "_"), value: value.trim() }];
    });
  const all = (wanted: string): string[] => entries.filter(({ key }) => key === wanted).map(({ value }) => value);
  const one = (key: string): string | undefined => {
    const [value, ...others] = new Set(all(key).map((text) => text.replace(/^[`"']+|[`"']+$/g, "")));
    if (others.length > 0) throw invalid(`"${key}:" is given twice, as "${value}" and as "${others[0]}".`);
    return value || undefined;
  };

  const feature = one("feature_folder");
  if (feature === undefined) throw invalid('There is no "Feature folder:" line. An orchestrator dispatches this step.');
  const name = one("step")?.toLowerCase() ?? "3a";
  const step = Object.hasOwn(STEPS, name) ? STEPS[name] : undefined;
  if (step === undefined)
    throw invalid(`"step: ${name}" is not the lead's. Its steps are 3a, verify, scope and close.`);
  return {
    feature,
    step,
    round: readNumber("round", one("round"), /^(\d+)$/),
    wave: readNumber("wave", one("wave"), /^(\d+)(\s*(of|\/)\s*\d+)?$/i),
    passKind: one("pass_kind"),
    recovery: /^(true|yes)$/i.test(one("recovery") ?? ""),
    decisions: all("human_decision").filter((value) => !/^\W*(none|n\/a)\W*$|^[-–—]$/i.test(value)),
  };
}

function readNumber(key: string, value: string | undefined, shape: RegExp): number | undefined {
  if (value === undefined) return undefined;
  const digits = shape.exec(value)?.[1];
  if (digits === undefined) throw invalid(`"${key}: ${value}" does not give a number.`);
  return Number(digits);
}

function invalid(message: string): GatewrightError {
  const hint = 'Send lines such as "Feature folder: .kairos/issue-12_lend-tools" and "step: verify" on stdin.';
  return new GatewrightError("invalid-dispatch", message, { hint });
}
