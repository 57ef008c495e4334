import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { type Diagnostic, formatDiagnostic, GatewrightError, isBlocking, parseArtifact } from "@gatewright/artifacts";
import { readText } from "@gatewright/artifacts/internal";
import type { RepositoryBlock, Result, Role } from "../controller/records.js";
import { findHolder } from "../repositories/find-repositories.js";
import { locateResult, type SpecPaths } from "../workspace/find-spec.js";
import { isError } from "./faults.js";

export const RESULT_KINDS = { implementer: "implementation-result", reviewer: "review-result" } as const;

/** A result that awaits adoption. It is null without a file, and with any fault in it. */
export function readNewResult(paths: SpecPaths, name: string, role: Role): { result: Result | null; faults: string[] } {
  if (!existsSync(locateResult(paths, name))) return { result: null, faults: [] };
  try {
    const { result, diagnostics } = parseResult(paths, name, role);
    const faults = diagnostics.filter(isError).map(({ line, message }) => `Line ${line}: ${message}`);
    return { result: faults.length === 0 ? result : null, faults };
  } catch (error) {
    if (!(error instanceof GatewrightError)) throw error;
    return { result: null, faults: [error.message] };
  }
}

/** Another controller may have been more lenient, so only what the routes depend on must be there. */
export function readAdoptedResult(paths: SpecPaths, name: string, role: Role): Result {
  const { result, diagnostics } = parseResult(paths, name, role);
  if (result !== null && !diagnostics.some(isBlocking)) return result;
  throw new GatewrightError("invalid-artifact", diagnostics.filter(isError).map(formatDiagnostic).join("\n"), {
    hint: "progress.md names this result. Mend it, then run this command again.",
  });
}

function parseResult(paths: SpecPaths, name: string, role: Role): { result: Result | null; diagnostics: Diagnostic[] } {
  const file = locateResult(paths, name);
  const text = readText(file);
  const { data, diagnostics } = parseArtifact(text, { kind: RESULT_KINDS[role], file });
  const review = "findings" in data ? data : null;
  const { status } = data;
  if (status === null) return { result: null, diagnostics };
  const result: Result = {
    role,
    status,
    fix: review?.fix?.status ?? null,
    repositories: data.repositories.map(
      ({ path, branch, createdFrom, base, head }): RepositoryBlock => ({
        path: resolvePath(paths.root, path),
        branch,
        createdFrom,
        base: base ?? "",
        head: head ?? "",
      }),
    ),
    priorFindings: review?.priorFindings ?? [],
    findings: review?.findings ?? [],
    concerns: "concern" in data && data.concern !== "" ? [data.concern] : [],
    specIssue: data.specIssue || null,
    externalBlocker: data.externalBlocker || null,
    remaining: ("remaining" in data ? data.remaining : data.fix?.remaining) || null,
  };
  return { result, diagnostics };
}

function resolvePath(root: string, written: string): string {
  const path = resolve(root, written);
  const real = existsSync(path) ? realpathSync(path) : path;
  // A project may be one folder of a larger repository, and a role then knows that by the project's path.
  return real === root ? (findHolder(root) ?? root) : real;
}
