// What the text of an endpoint is about at each place.
import type { Block } from "../../markdown/blocks.js";
import type { Mark } from "../model.js";
import type { Label } from "./endpoint-groups.js";

/** Whether a shape under no label may be the request or the response, and whether there are responses at all. */
export type Kind = "sends-body" | "reads" | "sends-none" | "interface";

/** What the text is about, from the last label. `other` is under a label such as **Headers**. */
export interface Topic {
  name: "none" | "request" | "parameters" | "response" | "errors" | "other";
  status?: number;
  mark?: Mark;
  /** It is taken once something under it is read. */
  label?: Block;
}

export function openTopic({ topic, name, statuses, mark }: Label, kind: Kind, label?: Block): Topic {
  if (topic === "response" && kind === "interface") return { name: "other" };
  const [first, second] = statuses;
  const status = second === undefined && !first?.isRange ? first?.status : undefined;
  const isErrors = name.startsWith("error") || (first?.status ?? 0) >= 400;
  return { name: topic !== "response" ? topic : isErrors ? "errors" : "response", status, mark, label };
}

/** From a lead-in that is none of the known labels. */
export function guessTopic(text: string, current: Topic, kind: Kind): Topic {
  const [isRequest, isResponse] = [/\b(?:request|sends?|accepts?|takes?)\b/i, /\b(?:respon\w+|returns?)\b/i].map(
    (pattern) => pattern.test(text),
  );
  if (isRequest === isResponse) return current.name === "none" ? current : { ...current, label: undefined };
  if (isRequest) return { name: "request" };
  return { name: kind === "interface" ? "other" : /\berror/i.test(text) ? "errors" : "response" };
}
