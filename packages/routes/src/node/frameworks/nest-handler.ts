import type { Handler, HandlerResponse, Middleware, Place } from "../../route.js";
import { createError } from "../../script/run/builtin-globals.js";
import { construct } from "../../script/run/classes.js";
import type { Machine } from "../../script/run/machine.js";
import { readKey } from "../../script/run/members.js";
import {
  type ClassValue,
  createNative,
  DATA,
  type External,
  flatten,
  is,
  listOptions,
  OPAQUE,
  type Site,
  type Value,
} from "../../script/run/value.js";
import { readVariable } from "../../script/run/variables.js";
import type { Convention } from "../framework.js";
import { createBody, findStatusByName, readStatus } from "../handlers/answers.js";
import type { Exchange } from "../handlers/exchange.js";
import { listKnownAnswers } from "../handlers/http-libraries.js";
import { readHandlerChain } from "../handlers/read-handler.js";
import { createRepository } from "../schemas/rows.js";
import { createExpressResponse } from "./express.js";
import type { NestApp } from "./nest-app.js";
import { findSerializedClass, listEnhancers, mayChangeBody, readBody, readRequest } from "./nest-declarations.js";
import { type Action, type Decorator, findDecorator, listDecorators } from "./nest-decorators.js";

const MAX_INJECTION_DEPTH = 30;

/** `HttpException` and the classes that are named after a status. */
export function callException(
  machine: Machine,
  { name }: External,
  [first, second]: Value[],
  site: Site,
): { value: Value } | null {
  const kind = /^@nestjs\/common\.(\w+)Exception$/.exec(name)?.[1];
  if (kind === undefined) return null;
  const status = kind === "Http" ? second : (findStatusByName(kind) ?? DATA);
  const description = kind === "Http" ? undefined : is(second, "object") ? second.props.get("description") : second;
  const isText = first === undefined || typeof first === "string";
  const response = isText
    ? createBody(machine, { statusCode: status, message: first ?? "", error: description ?? "" })
    : first;
  const props = { status, response, getStatus: createNative(() => status), getResponse: createNative(() => response) };
  return { value: createError(machine, props, [`${kind}Exception`, "HttpException"], site) };
}

/** Reads controllers' methods, with the services that Nest would inject. */
export class NestHandlers {
  private readonly instances = new Map<ClassValue, Value>();
  private depth = 0;

  constructor(
    private readonly machine: Machine,
    private readonly app: NestApp,
  ) {}

  read(type: ClassValue, classDecorators: Decorator[], action: Action, verb: Decorator): Handler {
    const { machine } = this;
    const { place } = verb;
    const params = action.member.params.map(({ decorators }) =>
      listDecorators(machine, decorators, action.owner.scope),
    );
    const redirect = findDecorator(action.decorators, "Redirect");
    const usual = verb.name === "Post" ? 201 : 200;
    const httpCode = findDecorator(action.decorators, "HttpCode");
    const status = redirect === undefined ? (httpCode?.args[0] ?? usual) : (redirect.args[1] ?? 302);
    let self: Value = OPAQUE;
    machine.attempt(() => {
      machine.run = 0;
      self = this.inject(type, { ...place, label: type.code.name });
    });
    const convention: Convention = {
      framework: "NestJS",
      callHandler: (exchange, handler, site) =>
        callAction(exchange, handler, self, params, status, { ...site, ...httpCode?.place }),
      answerError(exchange, error, site) {
        const isHttp =
          is(error, "object") && (error.families?.includes("HttpException") || error.props.has("statusCode"));
        const read = (key: string): Value => readKey(machine, error, key);
        if (isHttp) exchange.answer(read("status") ?? read("statusCode"), read("response") ?? read("message"), site);
        else
          exchange.answer(
            is(error, "object") && error.rest !== undefined ? DATA : 500,
            is(error, "object") ? error.rest : undefined,
            site,
          );
      },
      unknownError: { open: true },
    };
    const middleware = [
      ...this.app.globals.map(({ role, value, place: at }) => describeEnhancer(role, value, at)),
      ...[...classDecorators, ...action.decorators].flatMap(describeDecorator),
      ...params.flat().flatMap(({ name, args, place: at }) => {
        const pipes =
          name === "createParamDecorator" || name === ""
            ? [OPAQUE]
            : args.filter((arg) => typeof arg === "object" && !(is(arg, "object") && arg.madeBy === undefined));
        return pipes.map((pipe) => describeEnhancer("Pipe", pipe, at));
      }),
    ];
    const own = [...classDecorators, ...action.decorators];
    const interceptors = listEnhancers("Interceptor", this.app, own);
    const route = {
      handlers: [action.owner.methods.get(action.member.key)],
      place,
      middleware,
      rewritesBody: interceptors.some((one) => mayChangeBody(one) && findSerializedClass(one) === undefined),
      declare() {
        const body = readBody(machine, action, interceptors);
        return { request: readRequest(machine, action, params, pipes), declared: body && [{ status: null, ...body }] };
      },
    };
    const pipes = listEnhancers("Pipe", this.app, own);
    const handler = readHandlerChain(machine, convention, route, []);
    // Only a method that takes the response can set another status.
    const takesResponse = params.flat().some(({ name }) => name === "Res" || name === "Response");
    const known = readStatus(status);
    const succeeds = handler.hidden !== null || handler.responses.some((sent) => sent.status === known);
    if (known !== null && succeeds && !takesResponse)
      handler.declared?.push({ status: known, place: httpCode?.place ?? place });
    return handler;
  }

  private inject(type: ClassValue, site: Site): Value {
    if (this.instances.has(type) || this.depth > MAX_INJECTION_DEPTH) return this.instances.get(type) ?? OPAQUE;
    // Two services may need each other.
    this.instances.set(type, OPAQUE);
    let owner = type;
    while (!owner.methods.has("constructor") && is(owner.parent, "class")) owner = owner.parent;
    const params = owner.code.members.find(({ key }) => key === "constructor")?.params ?? [];
    this.depth += 1;
    const args = params.map(({ type: written, decorators }) => {
      const name = written.is === "name" ? written.name : null;
      const declared =
        name === null || owner.scope.find(name) === undefined ? OPAQUE : readVariable(this.machine, name, owner.scope);
      const own = listDecorators(this.machine, decorators, owner.scope);
      const [token = declared] = findDecorator(own, "Inject")?.args ?? [];
      const [entity] = own.find(({ origin }) => origin === "@nestjs/typeorm.InjectRepository")?.args ?? [];
      // A package's token, or `forwardRef`, leaves the declared type in force.
      const key = is(token, "external") ? declared : token;
      const wanted = is(key, "external") ? key : (this.app.providers.get(key) ?? key);
      if (is(wanted, "class")) return this.inject(wanted, site);
      return is(wanted, "external") ? createRepository(wanted, entity) : OPAQUE;
    });
    this.depth -= 1;
    const instance = construct(this.machine, type, args, site);
    this.instances.set(type, instance);
    return instance;
  }
}

function callAction(
  exchange: Exchange,
  handler: Value,
  self: Value,
  params: Decorator[][],
  status: Value,
  site: Site,
): void {
  let sendsItself = false;
  const args = params.map((decorators) => {
    const response = findDecorator(decorators, "Res") ?? findDecorator(decorators, "Response");
    if (response !== undefined) {
      sendsItself = readKey(exchange.machine, response.args[0], "passthrough") !== true;
      return createExpressResponse(exchange, status);
    }
    if (findDecorator(decorators, "Next") !== undefined) return exchange.createNext();
    return decorators.some(({ name }) => name === "Req" || name === "Request")
      ? exchange.createRequest()
      : exchange.input;
  });
  // Code that is only seen to throw, such as a stub, is no evidence of a success.
  const answer = (returned: Value, body: Value): void =>
    listOptions(returned).length === 0
      ? exchange.answer(DATA, undefined, site)
      : exchange.answer(exchange.takeStatus(status), body, site);
  const bodies: Value[] = [];
  const result = exchange.callReturning(handler, args, site, self, (body) => {
    bodies.push(body);
    if (!sendsItself) answer(body, body);
  });
  if (!sendsItself && bodies.length === 0) answer(result, undefined);
}

function describeDecorator({ name, args, place, isInert }: Decorator): Middleware[] {
  const role = /^Use(\w+)s$/.exec(name)?.[1];
  if (role !== undefined) return flatten(args).map((value) => describeEnhancer(role, value, place));
  return isInert ? [] : [{ name: `the decorator on line ${place.line}`, responses: null }];
}

/** Nest's own pipes refuse a request with 400. Any other guard, pipe, filter or interceptor may give any error. */
function describeEnhancer(role: string, value: Value, place: Place): Middleware {
  const type = is(value, "object") ? value.madeBy : value;
  const label = is(type, "class")
    ? type.code.name
    : is(type, "external")
      ? type.name.replace(/.*\.|\(\)/g, "")
      : `on line ${place.line}`;
  const name = `the ${role.toLowerCase()} ${label}`;
  if (!is(value, "external")) return { name, responses: null };
  if (!/^@nestjs\/common\.\w+Pipe/.test(value.name)) return { name, responses: listKnownAnswers(value, place) };
  const isCustomised = value.args.some(
    (arg) => is(arg, "object") && (arg.props.has("exceptionFactory") || arg.props.has("errorHttpStatusCode")),
  );
  const refusal: HandlerResponse = { status: 400, texts: [], open: true, place };
  return { name, responses: isCustomised ? null : [refusal] };
}
