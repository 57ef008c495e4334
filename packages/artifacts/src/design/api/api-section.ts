// API Contracts: its endpoints and interfaces in any form, the errors that they share, and what else it says.
import type { Region } from "../../parts/part.js";
import { prose } from "../../parts/prose.js";
import { type RecordPart, record } from "../../parts/record.js";
import { joinNotes, mergeByKey, mergeItem, reportUnread, settleMark } from "../loose.js";
import type { Design, Endpoint, EndpointResponse, Interface, Mark } from "../model.js";
import { identifyEndpoint } from "./endpoint-title.js";
import { createText, endpoints, interfaces, splitApi } from "./endpoints.js";
import { LooseApi } from "./loose-api.js";
import { shareErrors } from "./shared-errors.js";

type Api = Pick<Design, "apiNotes" | "endpoints" | "interfaces">;

export function apiSection(form: "fields" | "bodies"): RecordPart<Api> {
  return record({ apiNotes: prose, endpoints: endpoints(form), interfaces }, (region) => {
    const { items, loose } = splitApi(region);
    const found = new LooseApi(region);
    found.read(loose);
    const otherMethods = items.flatMap(({ head }) => ("endpoint" in head ? [head.otherMethods] : []));
    return (value) => {
      const headed = value.endpoints.flatMap((endpoint, index) => [
        endpoint,
        ...(otherMethods[index] ?? []).map((method) => ({ ...structuredClone(endpoint), method })),
      ]);
      const [own, listed] = [headed, found.endpoints].map((list) =>
        list.map((endpoint) => readInline(endpoint, region)),
      );
      const known = new Set([...headed, ...found.endpoints].map(identifyEndpoint));
      for (const mention of found.mentions)
        if (!known.has(identifyEndpoint(mention))) reportUnread("an endpoint", mention.line, region);
      return {
        apiNotes: joinNotes(value.apiNotes, ...found.notes),
        endpoints: mergeByKey(own ?? [], listed ?? [], identifyEndpoint, mergeEndpoints)
          .map((endpoint) => settleMark(endpoint, listRows(endpoint)))
          .map((endpoint) => shareErrors(endpoint, found.sharedErrors)),
        interfaces: mergeByKey(value.interfaces, found.interfaces, ({ name }) => name, mergeInterfaces).map((item) =>
          settleMark(item, item.request),
        ),
      };
    };
  });
}

export function listRows({ request, responses }: Endpoint): Mark[] {
  return [...request, ...responses.flatMap((response) => [response, ...response.fields])];
}

function readInline(endpoint: Endpoint, region: Region): Endpoint {
  const { remark, ...others } = endpoint;
  if (remark === undefined) return endpoint;
  const text = createText(endpoint.method, region, endpoint);
  const rest = text.readInline(remark);
  return rest === remark
    ? endpoint
    : { ...others, ...(rest && { remark: rest }), request: text.request, responses: text.responses };
}

function mergeEndpoints(endpoint: Endpoint, other: Endpoint): Endpoint {
  const isKnown = ({ status, error }: EndpointResponse): boolean =>
    endpoint.responses.some((known) => known.status === status && (error === null || known.error === error));
  return {
    ...mergeItem(endpoint, other),
    request: mergeByKey(
      endpoint.request,
      other.request,
      ({ name }) => name,
      (field) => field,
    ),
    responses: [...endpoint.responses, ...other.responses.filter((response) => !isKnown(response))],
  };
}

function mergeInterfaces(item: Interface, other: Interface): Interface {
  const overload = other.signature !== item.signature && item.signature !== "" && other.signature !== "";
  const notes = overload ? joinNotes(other.notes, `- Also \`${other.name}${other.signature}\``) : other.notes;
  return { ...mergeItem(item, { ...other, notes }), signature: item.signature || other.signature };
}
