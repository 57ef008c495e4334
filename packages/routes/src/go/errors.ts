// Which errors can come to a test decides which of a shared error writer's answers belong to a handler.
import { callValue } from "../interpreter/calls.js";
import { toValue } from "../interpreter/conditions.js";
import type { Machine } from "../interpreter/machine.js";
import { findMember } from "../interpreter/members.js";
import {
  ANYTHING,
  type Class,
  foreign,
  isNothing,
  listContents,
  nativeFunction,
  optionsOf,
  type Single,
  unite,
  type Value,
} from "../interpreter/values.js";

const WRAPPED = "<wrapped>";
/** Libraries whose errors are their own. */
const INERT = /^(database\/sql|strconv|os|io|time|net\/url|context)\b|\/(pgx|sqlx|uuid|go-redis|mongo-driver|bcrypt)\b/;
/** The same, unless the project has methods that they call back. */
const INERT_WITHOUT_HOOKS = /^(encoding\/json|gorm\.io)\b|\/(gin|validator|render)\b/;
export const DECLARES_HOOK =
  /^func \(.*\) (Unmarshal(JSON|Text)|Bind|(Before|After)(Create|Save|Update|Delete|Find))\(/m;

export class Errors {
  constructor(
    private readonly machine: Machine,
    private readonly hasHooks: boolean,
  ) {}

  create(message: Value, wrapped: Value[]): Value {
    const fields: [string, Value][] = [
      ["Error", nativeFunction(() => message)],
      [WRAPPED, unite(wrapped)],
    ];
    return { ...this.machine.createInstance(null, fields), base: foreign("error()") };
  }

  /** `errors.Is`, and `==` with a sentinel. */
  is(error: Value, target: Value): Value {
    if (target.kind !== "instance") return ANYTHING;

    const chain = this.unwrap(error);
    if (chain.some((one) => one === target || (one.kind === "instance" && one.type?.scope.has("Is")))) return ANYTHING;
    this.noteStrangers(chain);
    return toValue(false);
  }

  /** `errors.As`, and assertions: the errors that are of a type, which is given as such or by a variable of it. */
  as(error: Value, target: Value): Value {
    const type = findType(target);
    if (type === null) return optionsOf(target).length > 0 ? target : ANYTHING;
    const chain = this.unwrap(error);
    this.noteStrangers(chain);
    return unite(
      chain.filter((one) => one.kind === "instance" && one.type !== null && (one.type === type || type.def.abstract)),
    );
  }

  private unwrap(error: Value): Single[] {
    const { machine } = this;
    const chain = new Set(optionsOf(error));
    for (const one of chain) {
      if (chain.size > 200) return [...chain, ANYTHING];
      let inner: Single[] = [];
      if (one.kind === "foreign") {
        // A transaction hands on what its function returns.
        inner = listContents(one).filter(
          (held) => held.kind === "instance" && (held.fields.has(WRAPPED) || held.type?.scope.has("Error")),
        );
      } else if (one.kind === "list") {
        inner = one.items.flatMap(optionsOf);
      } else if (one.kind === "instance") {
        const method = findMember(machine, one, "Unwrap");
        inner = optionsOf(method ? callValue(machine, method, machine.createCall([])) : one.fields.get(WRAPPED));
      }
      for (const held of inner) chain.add(held);
    }
    return [...chain];
  }

  /** An error of unknown origin is no evidence for a branch, and none against it. */
  private noteStrangers(chain: Single[]): void {
    const isKnown = (one: Single): boolean => {
      if (one.kind === "foreign") return INERT.test(one.name) || (!this.hasHooks && INERT_WITHOUT_HOOKS.test(one.name));
      return one.kind === "instance" ? !one.type?.def.abstract : isNothing(one) || one.kind === "list";
    };
    if (!chain.every(isKnown)) this.machine.hide("it tests an error whose origin could not be followed");
  }
}

function findType(target: Value): Class | null {
  const [first] = optionsOf(target);
  return first?.kind === "class" ? first : first?.kind === "instance" ? first.type : null;
}
