import type { Machine } from "./machine.js";
import { BUILT_IN, readIndex } from "./members.js";
import { spreadInto } from "./records.js";
import {
  ANYTHING,
  type Call,
  constant,
  type Foreign,
  itemsOf,
  lastName,
  loosen,
  MAX_ITEMS,
  mapOptions,
  NOTHING,
  textsOf,
  unite,
  type Value,
} from "./values.js";

/** The methods of strings, lists and dictionaries that bear on paths and bodies. */
export function callBuiltIn(machine: Machine, callee: Foreign, call: Call): Value | undefined {
  const { receiver } = callee;
  if (!callee.name.startsWith(BUILT_IN) || receiver === undefined) return undefined;
  const [first = NOTHING, second] = call.args;
  const name = lastName(callee);
  if (receiver.kind === "list" && /^(append|add|extend|addAll|insert)$/.test(name)) {
    if (machine.run.startUp && receiver.items.length < MAX_ITEMS)
      receiver.items.push(...(/^(extend|addAll)$/.test(name) ? itemsOf(first) : call.args.slice(-1)));
    else receiver.open = true;
    receiver.isUnsure ||= machine.run.startUp && (name === "insert" || machine.listConditions().length > 0);
    return NOTHING;
  }
  if (receiver.kind === "instance") {
    const entries = [...receiver.fields];
    const list = (items: Value[]): Value => ({ kind: "list", items, open: receiver.open || items.length === 0 });
    if (/^(get|getOrDefault)$/.test(name)) return unite([readIndex(machine, receiver, first), second]);
    if (name === "values") return list(entries.map(([, value]) => value));
    if (name === "items")
      return list(entries.map(([key, value]) => ({ kind: "list", items: [constant(key), value], open: false })));
    if (name === "put" && second !== undefined && first.kind === "constant") {
      receiver.fields.set(`${first.value}`, unite([receiver.fields.get(`${first.value}`), loosen(second)]));
    } else if (name === "update" && call.keywords.size === 0) spreadInto(receiver, first);
    else if (/^(put|update|set)/.test(name)) receiver.open = true;
    return undefined;
  }
  // Spare slashes never matter to a path.
  if (/^([lr]?strip|trim|toString)$/.test(name) && /^\/?$/.test(textsOf(first).join())) return receiver;
  if (/^(lower|toLowerCase)$/.test(name)) {
    return mapOptions(receiver, (one) =>
      one.kind === "constant" ? { ...one, value: `${one.value}`.toLowerCase() } : ANYTHING,
    );
  }
  return undefined;
}
