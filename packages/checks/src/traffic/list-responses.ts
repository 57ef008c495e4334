import type { Endpoint } from "@gatewright/artifacts";
import type { ProjectConfig } from "@gatewright/project";
import type { Exchange } from "@gatewright/traffic";
import type { Alteration } from "@gatewright/traffic/internal";
import { nameEndpoint, nameResponse } from "../endpoint-fields.js";
import { refineResponses } from "../refine-responses.js";
import { chooseWitness, hasStatus, listAnswered, listDrawn, nameSender } from "./drawn.js";
import { matchExchanges, toPathPattern } from "./match-exchanges.js";

export interface DrawnResponse {
  /** As the contract has it, such as `POST /loans 409 tool_on_loan`. */
  name: string;
  exchanges: Exchange[];
  /** Its status came with a body in which no code could be read, so it may have been drawn. */
  isInDoubt: boolean;
  /** Picks it out for a recorder. Null if it was not drawn. */
  alteration: Alteration | null;
}

/** Each promised response, with the exchanges in which the app gave it. */
export function listDrawnResponses(endpoints: Endpoint[], traffic: Exchange[], config: ProjectConfig): DrawnResponse[] {
  return [...matchExchanges(endpoints, traffic, config)].flatMap(([stated, all]) => {
    const endpoint = refineResponses(stated);
    const answered = listAnswered(endpoint, all);
    return stated.responses.map((response) => {
      const parts = refineResponses({ ...stated, responses: [response] }).responses;
      const own = endpoint.responses.filter((one) =>
        parts.some(({ status, error }) => one.status === status && one.error === error),
      );
      const drawn = own.map((part) => ({ part, exchanges: listDrawn(endpoint, part, answered) }));
      const first = drawn.find(({ exchanges }) => exchanges.length > 0);
      const status = first?.exchanges[0]?.status;
      return {
        name: nameResponse(stated, response),
        exchanges: drawn.flatMap(({ exchanges }) => exchanges),
        isInDoubt: answered.some((one) => hasStatus(one, response) && one.response !== null && one.codes.length === 0),
        alteration:
          status === undefined
            ? null
            : {
                method: stated.method,
                pattern: toPathPattern(stated, config),
                status,
                code: first?.part.error ?? null,
              },
      };
    });
  });
}

/** A notice for each status that an endpoint gave and its contract does not list. */
export function noticeUnlistedStatuses(endpoints: Endpoint[], traffic: Exchange[], config: ProjectConfig): string[] {
  return [...matchExchanges(endpoints, traffic, config)].flatMap(([endpoint, all]) => {
    // Of an endpoint that exists already, a design lists only what changes.
    if (endpoint.unchanged || (endpoint.change ?? "new") !== "new") return [];
    const unlisted = listAnswered(endpoint, all).filter(
      (one) => !endpoint.responses.some((response) => hasStatus(one, response)),
    );
    return [...new Set(unlisted.map(({ status }) => status))].sort().map((status) => {
      const witness = chooseWitness(unlisted.filter((one) => one.status === status)) as Exchange;
      return `${nameEndpoint(endpoint)} answered ${status} to ${nameSender(witness)}, and the contract does not list that status.`;
    });
  });
}

/** The exchanges that bear on these endpoints. */
export function selectExchanges(endpoints: Endpoint[], traffic: Exchange[], config: ProjectConfig): Exchange[] {
  return [...matchExchanges(endpoints, traffic, config).values()].flat();
}
