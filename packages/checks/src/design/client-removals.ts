import type { Endpoint } from "@gatewright/artifacts";
import type { Client } from "@gatewright/routes/internal";
import { aboutCall, aboutCallField } from "../endpoint-subjects.js";
import { CallTable } from "../frontend/call-table.js";
import { createPoint, inferred, mismatch, type Point, passed, type Subject, unchecked } from "../point.js";

/** The client must no longer call what is removed, or send a field that is. */
export function judgeClientRemovals(all: Endpoint[], client: Client, prefix: string): Point[] {
  const endpoints = all.filter((endpoint) =>
    [endpoint, ...endpoint.request].some(({ change }) => change === "removed"),
  );
  if (endpoints.length === 0) return [];
  const table = new CallTable(client, endpoints, prefix);
  const gone = (subject: Subject): Subject => ({ ...subject, args: { ...subject.args, removed: true } });
  return endpoints.flatMap((endpoint) => {
    const calls = table.listCalls(endpoint);
    const [first] = calls;
    if (endpoint.change === "removed") {
      const subject = gone(aboutCall(endpoint));
      const doubt = table.findDoubt(endpoint);
      if (first === undefined)
        return createPoint(
          subject,
          doubt === null ? passed("the client has no call to it") : unchecked(doubt),
          inferred(),
        );
      const result = mismatch("no call to the removed endpoint", "the client still calls it", {
        expected: null,
        found: "call",
      });
      return createPoint(subject, result, inferred(first.place));
    }
    return endpoint.request
      .filter(({ change }) => change === "removed" && first !== undefined)
      .map(({ name }) => {
        const subject = gone(aboutCallField(endpoint, name));
        const key = name.replace(/\s*\(.*/, "");
        const sender = calls.find(({ body, query }) => body.keys.has(key) || query.keys.has(key));
        if (sender !== undefined) {
          const result = mismatch("that it is no longer sent", `the client still sends ${key}`, {
            expected: null,
            found: key,
          });
          return createPoint(subject, result, inferred(sender.place));
        }
        const isSeen =
          /^[\w$-]+$/.test(key) &&
          calls.every(({ body, query }) => body.isWhole && (query.isWhole || body.keys.size > 0));
        return createPoint(
          subject,
          isSeen ? passed("the client does not send it") : unchecked("the request's fields are not literal"),
          inferred(first?.place),
        );
      });
  });
}
