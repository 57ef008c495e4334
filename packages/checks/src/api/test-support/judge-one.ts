import { endpoint, runCheck } from "../../test-support/run-check.js";
import { apiSourceCheck } from "../source-check.js";

/** The outcome of each point of one endpoint, by what follows the endpoint in its name. The route's own is `route`. */
export async function judge(files, name, responses = [], fields = {}) {
  const { points } = await runCheck(apiSourceCheck, files, [endpoint(name, responses, fields)]);
  return Object.fromEntries(points.map(({ field, outcome }) => [field.slice(name.length + 1) || "route", outcome]));
}

/** The files with the first occurrence of a text replaced. */
export function edit(files, before, after) {
  const [path, text] = Object.entries(files).find(([, text]) => text.includes(before));
  return { ...files, [path]: text.replace(before, () => after) };
}

/** The outcomes of the fields alone, in the order in which they are promised. */
export async function judgeFields(files, name, status, fields) {
  const outcomes = Object.entries(await judge(files, name, [status], fields));
  return outcomes.filter(([point]) => point.includes(".")).map(([, outcome]) => outcome);
}
