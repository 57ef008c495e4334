import { STATUS_CODES } from "node:http";
import type { FieldShape } from "@gatewright/project";
import type { TreeNode } from "@gatewright/syntax";
import { mergeAlternatives } from "../merge-shapes.js";
import type { DeclaredRequest, Handler, HandlerResponse, Place } from "../route.js";
import { extend } from "./objects.js";
import { findNodes } from "./parsed-files.js";

export interface Body {
  shape?: FieldShape;
  /** In place of `shape`, where that depends on code which is read later. */
  describe?(): FieldShape | undefined;
  /** A serializer, a type or the framework's default gives it, and not the handler's own code. */
  isDeclared?: boolean;
  /** Its strings may be error codes. */
  node?: TreeNode;
}

/** The bodies that middleware may change on their way, so that the handler's fields are not those on the wire. */
export interface Rewrites {
  request?: boolean;
  /** Of the request, where only these are set. */
  fields?: string[];
  response?: boolean;
  /** The name of one that shows neither that it changes them nor that it does not. */
  suspect?: string;
}

const toKey = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");
const STATUSES = new Map([
  ...Object.entries(STATUS_CODES).map(([status, name = ""]): [string, number] => [toKey(name), Number(status)]),
  ["unprocessableentity", 422],
  ["unprocessablecontent", 422],
]);

/** `204`, `no_content`, `NoContent`, `HTTP_NO_CONTENT`, `HTTP_204_NO_CONTENT` and `Status204NoContent` are all 204. */
export function readStatusName(name: string): number | null {
  const digits = /^(?:HTTP_|Status)?([1-5]\d\d)(?!\d)/.exec(name)?.[1];
  return digits === undefined ? (STATUSES.get(toKey(name.replace(/^HTTP_/, ""))) ?? null) : Number(digits);
}

/** What a handler is seen to answer. Exceptions and middleware are not followed, so any error stays possible. */
export class Responses {
  private readonly sent: (HandlerResponse & Body)[] = [];
  private readonly allowed = [301, 302];
  private hidden: string | null = null;

  constructor(private readonly place: Place) {}

  get hasSuccess(): boolean {
    return this.sent.some(({ status }) => status === null || status < 400);
  }

  send(status: number | null, place: Place, { node, ...body }: Body = {}): void {
    const strings = findNodes(node, /^(string_content|string_literal_content|simple_symbol)$/);
    const texts = strings.map(({ text }) => text.replace(/^:/, ""));
    this.sent.push({ ...body, status, place, texts, open: true });
  }

  /** The framework gives these in some cases, and the source does not show whether this is one. */
  allow(...statuses: number[]): void {
    this.allowed.push(...statuses);
  }

  hide(reason: string): void {
    this.hidden ??= reason;
  }

  /** For when something else may change the statuses that were seen. */
  withdraw(reason: string): void {
    this.sent.length = 0;
    this.hide(reason);
  }

  dropShapes(): void {
    for (const response of this.sent) Object.assign(response, { shape: undefined, describe: undefined });
  }

  toHandler(request?: DeclaredRequest, rewrites: Rewrites = {}): Handler {
    if (rewrites.response) this.dropShapes();
    for (const response of this.sent) response.shape ??= response.describe?.();
    const isSilent = this.sent.length === 0 && !this.allowed.some((status) => status < 300);
    const hidden = this.hidden ?? (isSilent ? "it is not seen to answer" : null);
    const successes = hidden === null ? this.sent.filter(({ status }) => status !== null && status < 300) : [];
    const declared = successes.flatMap((first) => {
      const alike = successes.filter(({ status }) => status === first.status);
      if (alike[0] !== first || !alike.every(({ isDeclared }) => isDeclared)) return [];
      const shapes = alike.map(({ shape }) => shape);
      const shape = shapes.every((one) => one !== undefined) ? mergeAlternatives(shapes) : undefined;
      return { status: first.status, shape, place: first.place };
    });
    const filled = Object.fromEntries(rewrites.fields?.map((name) => [name, { gap: "a middleware sets it" }]) ?? []);
    const parts = Object.entries(request ?? {}).map(([part, shape]) => [
      part,
      rewrites.fields?.length ? extend(shape, { properties: filled, hasAllProperties: true }) : shape,
    ]);
    const unseen = { texts: [], open: true, place: this.place };
    const others = [
      { ...unseen, status: null, isFailure: true },
      ...this.allowed.map((status) => ({ ...unseen, status })),
    ];
    return {
      request: request && !rewrites.request ? Object.fromEntries(parts) : undefined,
      declared,
      responses: this.sent.map(({ isDeclared, describe, ...response }) => response),
      hidden,
      file: this.place.file,
      rewriter: rewrites.suspect && `the middleware ${rewrites.suspect}`,
      middleware: [{ name: "the framework, a middleware or an exception", responses: others }],
    };
  }
}

export function leaveUnread(reason: string): Handler {
  return { responses: [], hidden: reason, middleware: [] };
}
