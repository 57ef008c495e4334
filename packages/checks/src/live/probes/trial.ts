import type { DatabaseError } from "@gatewright/tables/internal";
import type { Json } from "../../point.js";
import type { Input } from "./request.js";
import type { HttpResponse } from "./send.js";

/** One request, and all that was seen while the app answered it. */
export interface Trial {
  /** Such as `a request with days = 15`. */
  label: string;
  /** The same as data. */
  sent: Json;
  curl: string;
  answer: HttpResponse;
  databaseErrors: DatabaseError[];
  /** Why a failure of the server may have a cause outside the backend. */
  excuse: string | null;
}

export interface InputTrial extends Trial {
  input: Input;
  /** An `ordinary` one adds a made-up value to the valid request. If that is refused, other values prove nothing. */
  kind: "ordinary" | "omitted" | "invalid" | "edge" | "unknown-id";
}

/** A field with its default sent, and left out. Each twice, to show what differs by itself. */
export interface DefaultTrials {
  input: Input;
  sent: [Trial, Trial];
  omitted: [Trial, Trial];
}

export interface Trials {
  inputs: Input[];
  valid: Trial;
  /** The valid request was answered just as one to a path that cannot exist. */
  looksUnrouted: boolean;
  /** The valid request once more, with the first one's effects still in place. */
  repeated: Trial | null;
  /** The valid request without the seed's headers. */
  anonymous: Trial | null;
  variants: InputTrial[];
  defaults: DefaultTrials[];
}

export function isSuccess({ answer }: Trial): boolean {
  return answer.status >= 200 && answer.status < 300;
}

/** The statuses by which validation says no. */
export function isRefusal({ answer }: Trial): boolean {
  return answer.status === 400 || answer.status === 422;
}
