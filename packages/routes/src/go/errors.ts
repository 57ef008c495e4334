// Which errors can come to a test decides which of a shared error writer's answers belong to a handler.
import { callValue } from "../interpreter/calls.js";
import { toValue } from "../interpreter/conditions.js";
import type { Machine } from "../interpreter/machine.js";
import { findMember } from "../interpreter/members.js";
import { standInFor } from "../interpreter/types.js";
import {
  ANYTHING,
  foreign,
  isNothing,
  isUnknown,
  listContents,
  nativeFunction,
  optionsOf,
  type Single,
  unite,
  type Value,
} from "../interpreter/values.js";
import { Exchange } from "./exchange.js";

const HTTP_ERRORS = /\/(echo\.HTTPError|fiber\.Error)$/;
const WRAPPED = "<wrapped>";
/** Libraries whose errors are their own. */
const INERT = /^(database\/sql|strconv|os|io|time|net\/url|context)\b|\/(pgx|sqlx|uuid|go-redis|mongo-driver|bcrypt)\b/;
/** The same, unless the project has methods that they call back. */
const INERT_WITHOUT_HOOKS = /^(encoding\/json|gorm\.io)\b|\/(gin|echo|fiber|validator|render)\b/;
export const DECLARES_HOOK =
  /^func \(.*\) (Unmarshal(JSON|Text)|Bind|(Before|After)(Create|Save|Update|Delete|Find))\(/m;

export class Errors {
  private readonly unwrapped = new WeakMap<Value, Value>();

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
    const chain = this.unwrap(error);
    // Which errors a library gives is not known.
    if (target.kind !== "instance")
      return chain.some((one) => one.kind === "foreign" && !isUnknown(one)) || this.mayBeAny(chain)
        ? ANYTHING
        : toValue(false);
    const judging = chain.filter((one) => one.kind === "instance" && one.type?.scope.has("Is"));
    if (chain.includes(target) || judging.some((one) => one.kind === "instance" && one.type === target.type))
      return ANYTHING;
    if (judging.length > 0) chain.push(ANYTHING);
    return this.mayBeAny(chain) ? ANYTHING : toValue(false);
  }

  /** `errors.As`, and assertions: the errors that are of a type, which is given as such or by a variable of it. */
  as(error: Value, target: Value): Value {
    const [first] = optionsOf(target);
    const type = first?.kind === "instance" ? (first.type ?? first.base) : first;
    const name = type?.kind === "foreign" ? type.name.replace("()", "") : "";
    if (type?.kind !== "class" && !HTTP_ERRORS.test(name)) return first === undefined ? ANYTHING : target;
    const chain = this.unwrap(error);
    const fitting = chain.filter((one) => {
      if (one.kind !== "instance") return false;
      if (type?.kind === "class") return one.type !== null && (one.type === type || type.def.abstract);
      return one.base?.kind === "foreign" && one.base.name === `${name}()`;
    });
    const unknown = type?.kind === "class" ? standInFor(this.machine, type) : this.createUnknown(name);
    return unite([...fitting, this.mayBeAny(chain) ? unknown : undefined]);
  }

  private createUnknown(type: string): Value {
    const fields = ["Code", "Message"].map((name): [string, Value] => [name, ANYTHING]);
    return { ...this.machine.createInstance(null, fields), base: foreign(`${type}()`) };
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
        const method = this.unwrapped.has(one) ? undefined : findMember(machine, one, "Unwrap");
        if (method !== undefined)
          this.unwrapped.set(
            one,
            machine.define(() => callValue(machine, method, machine.createCall([]))),
          );
        inner = optionsOf(this.unwrapped.get(one) ?? one.fields.get(WRAPPED));
      }
      for (const held of inner) chain.add(held);
    }
    return [...chain];
  }

  /** Whether an error of unknown origin is among them, and this pass takes it for any. See `guess`. */
  private mayBeAny(chain: Single[]): boolean {
    const isKnown = (one: Single): boolean => {
      if (one.kind === "foreign") return INERT.test(one.name) || (!this.hasHooks && INERT_WITHOUT_HOOKS.test(one.name));
      return one.kind === "instance" ? !one.type?.def.abstract : isNothing(one) || one.kind === "list";
    };
    if (chain.every(isKnown)) return false;
    const exchange = Exchange.findCurrent(this.machine);
    if (exchange === undefined) return true;
    exchange.testsUnknownError = true;
    return this.machine.run.isGuessing === true;
  }
}
