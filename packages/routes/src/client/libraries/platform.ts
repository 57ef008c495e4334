import { stripOrigin, UNKNOWN } from "../../path-pattern.js";
import { call } from "../../script/run/call.js";
import type { Machine } from "../../script/run/machine.js";
import { copyProps, extendExternal } from "../../script/run/members.js";
import {
  createNative,
  DATA,
  either,
  listTexts,
  type ObjectValue,
  TEXT_FORM,
  type Value,
} from "../../script/run/value.js";

/** What clients build requests with: URLs, queries, forms, and React's memoising hooks. */
export function installPlatform(machine: Machine): void {
  machine.libraries.push((callee, args, site) => {
    const [first, second] = args;
    switch (callee.name) {
      case "Request":
        return { value: extendExternal(callee, "()", args) };
      case "URL":
        return { value: either(listTexts(first).map((path) => createUrl(machine, path, second))) };
      case "URLSearchParams":
      case "FormData":
        return { value: createParameters(machine, first) };
      case "react.useCallback":
        return { value: first };
      case "react.useMemo":
        return { value: call(machine, first, [], site) };
      default:
        return null;
    }
  });
}

function createUrl(machine: Machine, path: string, base: Value): Value {
  // A path that starts with a slash keeps only the base's origin.
  const isWhole = base === undefined || path.startsWith("/") || path.startsWith(UNKNOWN) || stripOrigin(path) !== path;
  const folder = (listTexts(base).at(-1) ?? "").replace(/(?<!\/)\/[^/\uFFFC]*$/, "");
  const text = isWhole ? path : `${folder}/${path}`;
  const withQuery = `${text}${text.includes("?") ? "&" : "?"}${UNKNOWN}`;
  const searchParams = createParameters(machine, undefined);
  const props = {
    [TEXT_FORM]: withQuery,
    href: withQuery,
    pathname: stripOrigin(text),
    toString: createNative(() => withQuery),
    searchParams,
  };
  return { ...machine.createObject(props), rest: DATA };
}

/** Its keys are kept in its text form, as in a query. */
function createParameters(machine: Machine, start: Value): ObjectValue {
  const given = machine.createObject();
  copyProps(machine, given, typeof start === "string" ? DATA : start);
  const pairs = [...given.props.keys(), ...(given.rest === undefined ? [] : [UNKNOWN])].map(
    (key) => `${key}=${UNKNOWN}`,
  );
  const toText = (): string => (pairs.length === 0 ? UNKNOWN : pairs.join("&"));
  const add = createNative(([key]) => {
    pairs.push(...listTexts(key).map((name) => `${name}=${UNKNOWN}`));
    parameters.props.set(TEXT_FORM, toText());
    return undefined;
  });
  const parameters: ObjectValue = {
    ...machine.createObject({ [TEXT_FORM]: toText(), set: add, append: add, toString: createNative(toText) }),
    rest: DATA,
  };
  return parameters;
}
