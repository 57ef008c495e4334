// The request and the responses that an endpoint's text has given so far, and the place that the reading has reached.

import { splitList } from "../../markdown/inline.js";
import type { Region } from "../../parts/part.js";
import type { FieldLine } from "../field-line.js";
import { reportUnread } from "../loose.js";
import { firstMark } from "../marks.js";
import type { Endpoint, EndpointResponse, RequestField } from "../model.js";
import { joinWords, trimJoints } from "../text.js";
import { listFields, NamedTypes, readBody, toRequestField } from "./shape-fields.js";
import type { Shape } from "./shapes.js";
import { takeShape } from "./status-text.js";
import type { Kind, Topic } from "./topic.js";

export type Known = Partial<Pick<Endpoint, "request" | "responses">>;

export class EndpointBody {
  readonly request: RequestField[];
  readonly responses: EndpointResponse[];
  /** What is left of the blocks that were only partly read. */
  readonly notes: string[] = [];
  readonly types: NamedTypes;
  topic: Topic = { name: "none" };
  /** Where the block that is being read starts. */
  line = 0;
  hasSeenResponse = false;
  /** The request's fields that only an example shows. */
  private readonly shown = new Set<RequestField>();

  constructor(
    readonly region: Region,
    readonly kind: Kind,
    known: Known = {},
  ) {
    this.types = NamedTypes.of(region.source);
    this.request = [...(known.request ?? [])];
    this.responses = (known.responses ?? []).map((response) => this.expandType(response));
  }

  countRows(): number {
    return this.request.length + this.responses.length + (this.findTarget(this.topic.status)?.fields.length ?? 0);
  }

  /** False where a table or an earlier shape gives the fields: then this one is an illustration. */
  addShape(shape: Shape, isType: boolean, topic: Topic): boolean {
    if (topic.name === "request" || topic.name === "parameters") return this.addRequest(shape, isType, topic.name);
    const listed = this.kind === "interface" ? undefined : this.listErrors(shape);
    if (listed !== undefined)
      return listed.map(({ status, body }) => this.addError(body, false, status)).every(Boolean);
    if (topic.name === "errors") return this.addError(shape, isType, topic.status ?? null);
    if (topic.name !== "response" || this.findTarget(topic.status)?.fields.length) return false;
    const { fields } = readBody(shape, this.types, { status: 200, isType });
    // Only a label says that the usual 200 is meant.
    const isGuess =
      topic !== this.topic && topic.status === undefined && this.kind === "sends-body" && !this.findTarget(undefined);
    if (isGuess) this.responses.push({ status: 200, error: null, fields, description: "", isRange: true });
    else this.setFields(topic.status, fields);
    return fields.length > 0 || shape.members?.length === 0;
  }

  /** `{ "404": "not_found" }`, or a list of bodies that each have their status. */
  listErrors({ members = [], items = [] }: Shape): { status: number | null; body: Shape }[] | undefined {
    if (members.length > 0 && members.every(({ name }) => /^[45]\d\d$/.test(name))) {
      const wrap = (shape: Shape): Shape =>
        shape.members ? shape : { type: "object", members: [{ name: "error", isOptional: false, shape, comment: "" }] };
      return members.flatMap(({ name, shape }) =>
        (shape.items ?? [shape]).map((each) => ({ status: Number(name), body: wrap(each) })),
      );
    }
    const hasStatus = (body: Shape): boolean =>
      readBody(body, this.types, { status: null, isType: false }).status !== null;
    const isListed = this.topic.name !== "response" && items.length > 0 && items.every(hasStatus);
    return isListed ? items.map((body) => ({ status: null, body })) : undefined;
  }

  private addError(shape: Shape, isType: boolean, stated: number | null): boolean {
    const { status, codes, fields } = readBody(shape, this.types, { status: stated, isType });
    const known = this.responses.filter((response) => response.status === status);
    const unplaced = status === null ? readBody(shape, this.types, { status: 400, isType }).codes : [];
    if (unplaced.some((code) => !this.responses.some(({ error }) => error === code)))
      reportUnread("an error, for it gives no status", this.line, this.region);
    if (
      status === null ||
      (known.some(({ error }) => error !== null) && codes.every((code) => known.some(({ error }) => error === code)))
    )
      return false;
    const bare = known.findLast(({ error, fields: listed }) => error === null && listed.length === 0);
    const added = (codes.length === 0 ? [null] : codes).map((error) => ({
      status,
      description: "",
      ...bare,
      error,
      fields,
    }));
    this.responses.splice(
      bare === undefined ? this.responses.length : this.responses.indexOf(bare),
      bare ? 1 : 0,
      ...added,
    );
    return true;
  }

  addRequest(shape: Shape, isType: boolean, topic: Topic["name"] = "request"): boolean {
    const fields = listFields(shape, this.types, isType).map(toRequestField);
    if (fields.length === 0 || this.request.some(({ name }) => !name.endsWith(" (query)"))) return false;
    for (const field of fields) {
      field.name = this.placeName(field.name, topic);
      this.request.push(field);
      if (!isType) this.shown.add(field);
    }
    return true;
  }

  addField({ name: typed, type, details, description, mark: own }: FieldLine): boolean {
    const mark = firstMark(own, this.topic.mark);
    if (this.topic.name === "response") {
      const known = this.findTarget(this.topic.status)?.fields ?? [];
      if (known.some(({ name }) => name === typed)) return false;
      this.setFields(this.topic.status, [
        ...known,
        { name: typed, type, notes: joinWords([details, description]), ...mark },
      ]);
      return true;
    }
    const name = this.placeName(typed, this.topic.name);
    const place = this.request.findIndex((field) => field.name === name);
    const known = this.request[place];
    // A bullet says more of a field than an example does.
    if (known !== undefined && !this.shown.has(known)) return false;
    const clauses = splitList(details);
    const flag = clauses.find((clause) => /^(?:required|optional)$/i.test(clause));
    const constraints = clauses.filter((clause) => clause !== flag).join(", ");
    const required = flag === undefined ? null : /^r/i.test(flag);
    const extra = description === "" ? {} : { extra: { Description: description } };
    const field = { ...known, name, type: type || (known?.type ?? ""), required, constraints, ...mark, ...extra };
    this.request[known === undefined ? this.request.length : place] = field;
    return true;
  }

  /** Without the remark, a parameter of a POST would be taken for a field of its body. */
  private placeName(name: string, topic: Topic["name"]): string {
    const isQuery = topic === "parameters" && /query/i.test(this.topic.label?.text ?? "");
    return isQuery && this.kind === "sends-body" ? `${name} (query)` : name;
  }

  /** A table of errors is read first, wherever it stands. */
  private insert(response: EndpointResponse): void {
    const place = response.status < 400 ? this.responses.findIndex(({ status }) => status >= 400) : -1;
    this.responses.splice(place === -1 ? this.responses.length : place, 0, response);
  }

  findTarget(status: number | undefined): EndpointResponse | undefined {
    return this.responses.findLast((response) =>
      status === undefined ? response.status < 400 : response.status === status,
    );
  }

  private setFields(status: number | undefined, fields: EndpointResponse["fields"]): void {
    const target = this.findTarget(status);
    if (target !== undefined) this.responses[this.responses.indexOf(target)] = { ...target, fields };
    else if (fields.length > 0 || status !== undefined)
      this.insert({ status: status ?? 200, error: null, fields, description: "" });
  }

  addResponses(responses: EndpointResponse[]): void {
    this.hasSeenResponse = true;
    for (const response of responses) {
      const index = this.responses.findIndex(
        ({ status, error }) => status === response.status && error === response.error,
      );
      const known = this.responses[index];
      if (known === undefined || (known.fields.length > 0 && response.fields.length > 0)) {
        this.insert(response);
        continue;
      }
      const description = joinWords(
        [known.description, response.description === known.description ? "" : response.description],
        "; ",
      );
      this.responses[index] = { ...response, ...known, fields: [...known.fields, ...response.fields], description };
    }
  }

  /** A label or a Body cell may name a type that the design declares. */
  private expandType(response: EndpointResponse): EndpointResponse {
    const [only, other] = response.fields;
    const text = only === undefined ? response.description : other === undefined && only.type === "" ? only.name : "";
    const shaped = /^[`A-Z{[]|^(?:an?|array|list|with) /.test(text) ? takeShape(text, this.types) : undefined;
    if (shaped === undefined || response.status >= 400) return response;
    const { fields } = readBody(shaped.shape, this.types, { status: response.status, isType: shaped.isType });
    return { ...response, fields, description: only === undefined ? trimJoints(shaped.rest) : response.description };
  }
}
