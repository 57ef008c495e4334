// A signature in a design may be in any language's notation, so its parameters are read loosely.
import { foldName, splitList } from "@gatewright/artifacts/internal";
import type { Parameter } from "@gatewright/routes/internal";
import { mismatch, passed, type Result, unchecked } from "../point.js";

interface Promised {
  /** In `int days` and `days int`, either word may be the name. None for a type alone. */
  words: string[];
  keys: string[];
}

const TYPE = /^(?:[A-Z]\w*|string|str|number|int|integer|float|bool|boolean)$/;

export function compareParameters(signature: string, parameters: Parameter[] | null): Result {
  const { promised, isOpen } = readSignature(signature);
  const own = parameters ?? [];
  const listed = own.map(({ name, keys, isRest }) => `${isRest ? "..." : ""}${name ?? `{ ${keys.join(", ")} }`}`);
  const found = `(${listed.join(", ")})`;
  const fits = promised.map((one, index) => {
    // After an ellipsis, the design gives no positions.
    const candidates = isOpen ? own : own.slice(index, index + 1);
    const answers = candidates.map((parameter) => fit(one, parameter));
    return (
      answers.includes(true) ||
      (answers.includes(null) || own.slice(0, index + 1).some(({ isRest }) => isRest) ? null : false)
    );
  });
  const demandsMore = !isOpen && own.slice(promised.length).some(({ isOptional, isRest }) => !isOptional && !isRest);
  if (fits.includes(false) || demandsMore) {
    const expected = promised.map(({ words, keys }) => [...words, ...keys].join(" "));
    return mismatch(`the parameters ${signature}`, found, { expected, found: listed });
  }
  return fits.includes(null)
    ? unchecked(`it takes ${found}, which does not show every name`)
    : passed(`it takes ${found}`);
}

/** Null where it may be inside an object or among the rest. */
export function hasParameter(parameters: Parameter[] | null, wanted: string): boolean | null {
  const own = parameters ?? [];
  if (own.some(({ name, keys }) => [name ?? "", ...keys].some((each) => foldName(each) === foldName(wanted))))
    return true;
  const isBag = ({ name, isRest }: Parameter): boolean =>
    isRest || /^(?:opt(?:ion)?s|args|params|input|config|props|payload|req(?:uest)?)$/i.test(name ?? "");
  return wanted.includes(".") || own.some(isBag) ? null : false;
}

/** Whether it says more than the names of the parameters. */
export function hasTypes(signature: string): boolean {
  return signature !== "" && !/^\((?:[\w$.…*{}]+|, ?|(?<=\{) | (?=\}))*\)$/.test(signature);
}

function readSignature(signature: string): { promised: Promised[]; isOpen: boolean } {
  const generic = signature.replaceAll(/=>|->/g, "→").replaceAll("<", "[").replaceAll(">", "]");
  const [list = ""] = splitList(generic.replace(/\)/g, ")\n"), /\n/g);
  const pieces = splitList(list.slice(1, -1).replaceAll("\n", ""), /,/g).filter(
    (piece, index) => !/^[*/]$/.test(piece) && !(index === 0 && /^(?:&?(?:mut )?self|cls|this)\b/.test(piece)),
  );
  const promised = pieces
    .filter((piece) => !/^(?:\.\.\.|…)$/.test(piece))
    .map((piece) => {
      const [head = ""] = splitList(piece, /[:=]/g);
      const names = head.replaceAll(/\[.*\]|\w+\.(?=\w)/g, "").match(/[\p{L}_][\p{L}\d_]*/gu) ?? [];
      if (head.startsWith("{"))
        return { words: [], keys: splitList(head.slice(1, -1)).flatMap((key) => /^\w+/.exec(key) ?? []) };
      return { words: piece === head && names.length === 1 && TYPE.test(names[0] ?? "") ? [] : names, keys: [] };
    });
  return { promised, isOpen: promised.length < pieces.length };
}

function fit({ words, keys }: Promised, parameter: Parameter): boolean | null {
  if (parameter.isRest && !words.some((word) => foldName(word) === foldName(parameter.name ?? ""))) return null;
  if (keys.length > 0)
    return keys.every((key) => parameter.keys.includes(key)) || (parameter.name === null ? false : null);
  // A type alone, or a name for an object that the code destructures, promises only a position.
  if (words.length === 0 || (parameter.name === null && !words.some((word) => parameter.keys.includes(word))))
    return true;
  return words.some((word) => foldName(word) === foldName(parameter.name ?? ""));
}
