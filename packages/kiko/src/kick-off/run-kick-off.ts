import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { type Call, inspectRun, type LoopResult, type RunControls, runLoop, type Step } from "@gatewright/agents";
import { GatewrightError, maskSecrets, readText } from "@gatewright/project";
import type { KickOffDocument } from "../documents.js";
import { listDecisions } from "../files/decisions-and-facts.js";
import { locateDraftManifest } from "../files/spec-copies.js";
import type { SpecOptions } from "../run/context.js";
import { checkWorkspace } from "../workspace/check-workspace.js";
import { findSpecFolder, locateSpec } from "../workspace/find-spec.js";
import { ROLE_FOLDER, type WorkspaceOptions } from "../workspace/layout.js";
import { decideKickOff, type KickOffAction } from "./decide.js";
import { planDispatch } from "./dispatch.js";
import { type KickOffRole, listMoves } from "./entries.js";
import { openForRequest, openForSlug } from "./find-kick-off.js";
import { finishMove, planMove } from "./make-move.js";
import { type KickOff, type KickOffState, loadKickOff, locatePaths } from "./state.js";

interface DriveOptions {
  /** Return each dispatch, for a host that starts its own agents. */
  host?: boolean;
  /** No result will come for the dispatch that is out. */
  failed?: boolean;
  controls?: RunControls;
}

export interface KickOffOptions extends WorkspaceOptions, DriveOptions {
  /** What is wanted, in the user's words. The same request goes on with the same kick-off. Without one, TODO.md is it. */
  request?: string;
}

export interface CreateSpecOptions extends SpecOptions, DriveOptions {}

type Ending = Extract<KickOffAction, { type: "complete" | "incomplete" }>;

/** Takes a request to outcomes, decisions and facts, and then to a spec that the user has confirmed. */
export async function kickOff(options: KickOffOptions = {}): Promise<KickOffDocument> {
  const { root } = checkWorkspace(options);
  const request = options.request?.replace(/^\uFEFF/, "").trim() ?? "";
  const journal = openForRequest(root, request);
  const isEmpty = /^(\s*#.*)*$/.test(readText(locateSpec(root, "").todo).trim());
  if (request === "" && journal.read().length === 0 && isEmpty) {
    throw new GatewrightError("usage", "There is no request, and nothing waits in .kiko/TODO.md.", {
      hint: 'Say what you want: gatewright kiko kick-off "Let people export their notes"',
    });
  }
  const opening = { to: { at: "dispatch", role: "planner" }, request: maskSecrets(request) } as const;
  return drive({ root, journal, opening, wantsSpec: false }, options);
}

/** Takes a folder that has decisions.md to a spec that the user has confirmed. It also goes on with a kick-off. */
export async function createSpec(options: CreateSpecOptions = {}): Promise<KickOffDocument> {
  const paths = findSpecFolder(options.spec, options);
  const { root, slug } = paths;
  const journal = openForSlug(root, slug);
  if (existsSync(paths.spec) && !listMoves(journal.read()).some(({ spec }) => spec !== undefined)) {
    throw new GatewrightError("spec-exists", `${paths.spec} exists already.`, {
      hint: `Build it with: gatewright kiko run ${slug}`,
    });
  }
  if (journal.read().length === 0 && listDecisions(paths).length === 0) {
    throw new GatewrightError("no-decisions", `${paths.decisions} has no decision to write a spec from.`, {
      hint: "Begin with: gatewright kiko kick-off REQUEST",
    });
  }
  return drive({ root, journal, opening: { to: { at: "dispatch", role: "author" }, slug }, wantsSpec: true }, options);
}

async function drive(
  start: Omit<KickOff, "notify" | "reportedFailed">,
  { host, failed, controls }: DriveOptions,
): Promise<KickOffDocument> {
  const { root, journal } = start;
  const place = { root, folder: journal.folder, roleFolder: ROLE_FOLDER };
  const reportedFailed = failed ? (inspectRun(place).history.calls.at(-1)?.id ?? null) : null;
  const run: KickOff = { ...start, reportedFailed, notify: (message) => controls?.onProgress?.(message) };
  const result = await runLoop<Ending>({
    ...place,
    host,
    controls,
    async decide(history) {
      const state = await loadKickOff(run, history);
      return toStep(run, state, decideKickOff(state));
    },
  });
  const document = createDocument(run, result);
  if (document.kind === "complete" && !controls?.dryRun && journal.read().at(-1)?.type !== "closed") {
    const close = (): void => journal.append({ type: "closed" });
    if (controls?.afterReport) controls.afterReport(close);
    else close();
  }
  return document;
}

function toStep(run: KickOff, state: KickOffState, action: KickOffAction): Step<Ending> {
  switch (action.type) {
    case "move": {
      const { to } = action.move;
      const description = to.at === "dispatch" ? `Dispatch the ${to.role}` : "Record the last answer or result";
      return { type: "act", description, perform: () => planMove(run, state, action) };
    }
    case "finish-move":
      return {
        type: "act",
        description: "Finish writing the last step",
        perform: () => finishMove(run, state, action.move),
      };
    case "dispatch": {
      const { call, prepare } = planDispatch(run, state, action);
      return { type: "dispatch", calls: [call], prepare };
    }
    case "judge":
      return { type: "judge", id: action.name, failure: action.failure };
    case "ask":
      return action;
    case "complete":
    case "incomplete":
      return { type: "finish", value: action };
  }
}

function createDocument(run: KickOff, result: LoopResult<Ending>): KickOffDocument {
  const entries = run.journal.read();
  const paths = locatePaths(run, entries);
  const [spec, { usage }] = [paths.slug || null, result.history];
  switch (result.status) {
    case "question":
      return result.document;
    case "planned":
      return { kind: "dry-run", spec, description: result.description };
    case "handed-over": {
      const { id, role, prompt, output = "", resume } = result.calls[0] as Call;
      const manifests = {
        manifest: locateDraftManifest(paths, id),
        resume: resume ? locateDraftManifest(paths, resume) : null,
      };
      return { kind: "dispatch", role: role as KickOffRole, prompt, output, ...manifests };
    }
    case "stopped":
      return {
        kind: "incomplete",
        spec,
        usage,
        cause: result.reason,
        nextAction: `Answer the question ${result.question}.`,
      };
    case "finished": {
      const { value } = result;
      if (value.type === "incomplete")
        return { kind: "incomplete", spec, usage, cause: value.cause, nextAction: value.nextAction };
      const isConfirmed = listMoves(entries).at(-1)?.to.at === "done";
      return { kind: "complete", spec: paths.slug, usage, path: dirname(paths.spec), isConfirmed };
    }
  }
}
