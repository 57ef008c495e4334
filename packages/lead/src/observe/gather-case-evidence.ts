import { listDrawnResponses, noticeUnlistedStatuses } from "@gatewright/checks";
import { isCriterionCase, isStale, listEndpointCases } from "@gatewright/contracts";
import type { CriterionRow, KnownTest } from "@gatewright/tests";
import { createTitleMatcher } from "@gatewright/tests";
import type { Step } from "../load/step.js";
import { keyOf, normalize, type Observation } from "../model/observation.js";
import { aboutCase, observeCases } from "./cases.js";
import type { TestEvidence } from "./gather-test-evidence.js";
import { proveTests } from "./prove/prove-tests.js";
import { listAddedCases, listEndpointsDue } from "./wave.js";

export interface CaseEvidence {
  observations: Observation[];
  criteria: CriterionRow[];
  notices: string[];
}

/** The planned cases that are due. With `proves`, their tests must also be able to fail. */
export async function gatherCaseEvidence(
  step: Step,
  tested: TestEvidence,
  checked: Observation[],
  proves: boolean,
): Promise<CaseEvidence> {
  const { workspace, feature, wave } = step;
  const { plan, contracts } = feature;
  const { run, knownTests, findResults, someFileBroke, hasTraffic } = tested;
  const endpoints = listEndpointsDue(contracts.endpoints, plan, wave);
  const { exchanges = [], stubbed = [] } = run.traffic ?? {};
  const drawn = hasTraffic ? listDrawnResponses(endpoints, exchanges, workspace.config) : null;
  const fromStubs = listDrawnResponses(endpoints, stubbed, workspace.config).filter((one) => one.exchanges.length > 0);
  const due = plan.cases
    .filter((one) => (one.wave ?? plan.totalWaves) <= wave && !(plan.isOurs && isStale(one.name, contracts)))
    .map(({ name }) => name);
  const added = listAddedCases(step);
  const input = {
    run,
    findResults,
    tests: knownTests,
    drawn,
    stubbed: fromStubs.map(({ name }) => name),
    checked,
    someFileBroke,
  };
  const met = [
    ...observeCases(due, { ...input, areBinding: plan.isOurs }),
    ...observeCases(added, { ...input, areBinding: false }),
  ];

  const passing = new Set(met.filter(({ outcome }) => outcome === "passed").map(keyOf));
  const isMet = ({ name }: { name: string }): boolean => passing.has(keyOf(aboutCase(name)));
  const cites = (name: string, test: KnownTest): boolean =>
    test.cites?.includes(name) || createTitleMatcher(test.title)(name);
  const criteria = due
    .filter((name) => isCriterionCase(name))
    .map((name) => ({ name, tests: knownTests?.filter((test) => cites(name, test)) ?? [] }));
  const responseNames = new Set(
    endpoints.flatMap((endpoint) => listEndpointCases(endpoint, wave)).map(({ name }) => normalize(name)),
  );
  const proof =
    proves && run.exitCode === 0 && run.faults.length === 0
      ? await proveTests(step, {
          run,
          responses: drawn?.filter(isMet) ?? null,
          hasResponses: [...due, ...added].some((name) => responseNames.has(normalize(name))),
          criteria: criteria
            .filter(isMet)
            .map(({ name, tests }) => ({ name, tests: tests.filter(({ outcome }) => outcome === "passed") })),
        })
      : undefined;

  // Without it, nobody would learn that the tests could have shown the routes.
  const lacksRoutes = checked.some((point) => point.outcome === "unchecked" && point.rule === "route");
  const silence = lacksRoutes && !hasTraffic && run.traffic !== undefined ? [run.traffic.silence] : [];

  return {
    observations: [...new Map([...met, ...(proof?.observations ?? [])].map((point) => [keyOf(point), point])).values()],
    criteria: criteria.map(({ name, tests }) => ({
      id: name.split(" ").at(-1) ?? name,
      tests: tests.map(({ title, outcome }) => ({ title, outcome })),
      canFail: proof?.canFail.get(name) ?? null,
    })),
    notices: [...silence, ...noticeUnlistedStatuses(endpoints, exchanges, workspace.config), ...(proof?.notices ?? [])],
  };
}
