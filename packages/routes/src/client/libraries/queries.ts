import { call } from "../../script/run/call.js";
import {
  createNative,
  DATA,
  either,
  is,
  listPresent,
  listTexts,
  type Site,
  type Value,
} from "../../script/run/value.js";
import type { Recorder } from "../recorder.js";

const TANSTACK_HOOK = /^(?:@tanstack\/\w+-query|react-query)\.use(?:Suspense)?(Query|Mutation)$/;
const SWR_HOOK = /^swr(\/(immutable|infinite|mutation))?$/;

/** The hooks of TanStack Query and SWR: they call the project's function, and give back its result or its error. */
export function installQueries(recorder: Recorder): void {
  const { machine } = recorder;
  const get = createNative(([url], site) =>
    listTexts(url).some((text) => /^(https?:|\uFFFC?\/)/.test(text))
      ? recorder.record({ method: "GET", url, body: undefined }, site)
      : DATA,
  );
  machine.libraries.push(({ name }, args, site) => {
    const kind = SWR_HOOK.test(name) ? "Swr" : TANSTACK_HOOK.exec(name)?.[1];
    if (kind === undefined) return null;
    const options = args.findLast((arg) => is(arg, "object"));
    const [first, second] = args;
    const key = kind === "Swr" && is(first, "function") ? call(machine, first, [DATA, DATA], site) : first;
    const request =
      kind === "Swr"
        ? second
        : (readOption(options, `${kind.toLowerCase()}Fn`) ?? args.find((arg) => is(arg, "function")));
    if (!is(request, "function")) {
      // With a fetcher that is set elsewhere, SWR's key is by custom the URL to get.
      if (kind !== "Swr" || name === "swr/mutation") return null;
      const urls = listPresent(key).map((option) => (is(option, "array") ? option.items[0] : option));
      return { value: call(machine, get, [either(urls.filter(Boolean))], site) };
    }
    const state = { ...machine.createObject(), rest: DATA };
    const send = (input: Value, listeners: Value[], place: Site): Value[] => {
      const { value, thrown } = machine.catching(() => call(machine, request, [input, DATA], place));
      const errors = thrown.map((error) => error.value);
      const outcomes = { onSuccess: [value], onError: errors };
      for (const [event, given] of Object.entries(outcomes)) {
        for (const listener of listeners.flatMap((holder) => listPresent(readOption(holder, event))))
          for (const outcome of given) machine.maybe(() => call(machine, listener, [outcome, input], place));
      }
      state.props.set("data", either([value, DATA]));
      state.props.set("error", either([...errors, DATA]));
      return errors;
    };
    if (kind !== "Mutation") {
      for (const input of kind === "Swr" ? listPresent(key).filter(Boolean) : [DATA]) send(input, [options], site);
      return { value: state };
    }
    // The error is mostly shown before any handler is seen to call `mutate`, so it must be there already.
    send(DATA, [options], site);
    state.props.set(
      "mutate",
      createNative(([input, own], place) => void send(input, [options, own], place)),
    );
    state.props.set(
      "mutateAsync",
      createNative(([input, own], place) => {
        for (const error of send(input, [options, own], place)) machine.raise(error, place);
        return state.props.get("data");
      }),
    );
    return { value: state };
  });
}

function readOption(options: Value, key: string): Value {
  return is(options, "object") ? options.props.get(key) : undefined;
}
