// Which exchanges show a promised response.
import type { Endpoint, EndpointResponse } from "@gatewright/artifacts";
import type { Exchange } from "@gatewright/traffic";

/** What frameworks answer when they have no route. */
const NO_ROUTE = [404, 405];
const ANY_PATH_CODE =
  /^(e|err|error|http|resource|page)?[\W_]?not[\W_]?found([\W_]?(error|exception))?$|route|path|url|endpoint|method|^\d+$/i;

/** Those that the endpoint, or middleware before it, answered. A framework's own 404 is not among them. */
export function listAnswered(endpoint: Endpoint, exchanges: Exchange[]): Exchange[] {
  const own = exchanges.filter((exchange) => !isFallbackPage(endpoint, exchange));
  const isServed = own.some(showsRoute);
  // Middleware that loads the record answers before the route does. Its code tells it from the answer to an unknown path.
  const hasOwnCode = (exchange: Exchange): boolean =>
    endpoint.responses.some((one) => one.error !== null && !ANY_PATH_CODE.test(one.error) && isResponse(exchange, one));
  return own.filter(
    (one) => !NO_ROUTE.includes(one.status) || one.routed || (isServed && (one.routed === null || hasOwnCode(one))),
  );
}

/** Where the framework does not tell, any refusal may have come before the routing. */
export function showsRoute({ routed, status }: Exchange): boolean {
  return routed === true || (status >= 200 && status < 300);
}

export function listDrawn(endpoint: Endpoint, response: EndpointResponse, answered: Exchange[]): Exchange[] {
  const others = endpoint.responses.filter((other) => other !== response && other.error !== null);
  return answered.filter(
    (exchange) =>
      hasStatus(exchange, response) &&
      (response.error === null
        ? !others.some((other) => isResponse(exchange, other))
        : hasCode(exchange, response.error)),
  );
}

export function isResponse(exchange: Exchange, response: EndpointResponse): boolean {
  return hasStatus(exchange, response) && (response.error === null || hasCode(exchange, response.error));
}

export function hasStatus({ status }: Exchange, response: EndpointResponse): boolean {
  return response.isRange ? Math.floor(status / 100) * 100 === response.status : status === response.status;
}

export function hasCode({ codes }: Exchange, error: string): boolean {
  return codes.some(({ code }) => code === error);
}

/** The first that is a word. A number in an error's body is mostly its status again. */
export function findCode({ codes }: Exchange): string | null {
  const words = codes.filter(({ code }) => !/^\d+$/.test(code));
  return (words.find(({ at }) => /code$/i.test(at)) ?? words[0])?.code ?? null;
}

export function nameSender({ test, testFile, inHook }: Exchange): string {
  if (test && !inHook) return `the test "${test}"`;
  return test || testFile ? `the set-up of "${test || testFile}"` : "a recorded request";
}

/** A test's own request says more than one of its set-up, or of nobody. */
export function chooseWitness(exchanges: Exchange[]): Exchange | undefined {
  return exchanges.find(({ test, inHook }) => test && !inHook) ?? exchanges[0];
}

/** A single-page app answers every unknown path with its page. */
function isFallbackPage({ responses }: Endpoint, { routed, status, response }: Exchange): boolean {
  const promisesJson = responses.some((one) => one.status < 300 && one.fields.length > 0);
  return !routed && status === 200 && promisesJson && response?.gap === "the body is not JSON";
}
