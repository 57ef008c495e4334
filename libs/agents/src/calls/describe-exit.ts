import type { ProcessResult } from "@gatewright/project";

/** Such as `exited with code 9: broken`. */
export function describeExit({ exitCode, signal, stderr }: ProcessResult): string {
  const ending = exitCode === null ? `was ended by ${signal}` : `exited with code ${exitCode}`;
  const lastLine = stderr.trim().split("\n").at(-1)?.slice(0, 300);
  return lastLine ? `${ending}: ${lastLine}` : ending;
}
