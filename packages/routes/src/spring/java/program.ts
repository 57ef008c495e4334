import { callValue } from "../../interpreter/calls.js";
import { createClass } from "../../interpreter/classes.js";
import type { Expr, FunctionDef } from "../../interpreter/code.js";
import { evaluate } from "../../interpreter/evaluate.js";
import { Machine, type Outcome } from "../../interpreter/machine.js";
import { findMember, readMember } from "../../interpreter/members.js";
import { Scope } from "../../interpreter/scope.js";
import { standInFor } from "../../interpreter/types.js";
import {
  ANYTHING,
  type Call,
  type Class,
  type Closure,
  foreign,
  optionsOf,
  type Value,
} from "../../interpreter/values.js";
import { type JavaFile, type JavaType, lastName, type Method, placeOf } from "./declarations.js";
import type { JavaProject } from "./java-project.js";
import { callLibrary, FAMILIAR, UNFAMILIAR } from "./library.js";
import { readImplied } from "./lombok.js";
import { lowerClass } from "./lower-class.js";
import { readSpringConstant } from "./spring-library.js";

const WRITTEN_BY_TOOLS = /^(Mapper|Repository|FeignClient)$/;

/** The project's Java types on the shared interpreter. Each is lowered when it is first needed. */
export class JavaProgram {
  readonly machine: Machine = new Machine({
    blockScopes: true,
    implicitThis: true,
    builtins: FAMILIAR,
    callForeign: (callee, call) => callLibrary(this, callee, call),
    readForeign: readSpringConstant,
    readImplied: (object, name) => readImplied(this.machine, object, name),
    retype: (_, type) => standInFor(this.machine, type),
    mayRespond: () => true,
    listSubclasses: (type) => this.listSubclasses(type),
    accepts: (closure, call) => this.accepts(closure, call),
  });
  private readonly classes = new Map<JavaType, Class>();
  private readonly types = new Map<Class, JavaType>();
  private readonly functions = new Map<Method, FunctionDef>();
  private readonly scopes = new Map<JavaFile, Scope>();

  constructor(readonly project: JavaProject) {}

  classOf(type: JavaType): Class {
    const known = this.classes.get(type);
    if (known !== undefined) return known;
    const isGenerated =
      type.annotations.some(({ name }) => WRITTEN_BY_TOOLS.test(name)) ||
      this.project.listOutsideParents(type).some(({ name }) => /(Repository|Mapper)$/.test(name)) ||
      // MyBatis finds its mappers by scanning.
      (type.name.endsWith("Mapper") && this.project.listSubtypes(type).length === 0);
    const { def, functions } = lowerClass(type, isGenerated && type.isAbstract);
    const created = createClass(
      this.machine,
      def,
      type.outer ? this.classOf(type.outer).scope : this.openFile(type.file),
    );
    this.classes.set(type, created);
    this.types.set(created, type);
    for (const [method, lowered] of functions) this.functions.set(method, lowered);
    for (const nested of type.file.types.filter(({ outer }) => outer === type))
      created.scope.defer(nested.name, () => this.classOf(nested));
    return created;
  }

  /** The declaration of an object's class, or of a class. */
  typeOf(value: Value): JavaType | undefined {
    const type = value.kind === "instance" ? value.type : value;
    return type?.kind === "class" ? this.types.get(type) : undefined;
  }

  /** What a type's name means in a file. Libraries' types go by their simple names. */
  findType(name: string, file: JavaFile): Value {
    const own = this.project.resolve(name, file);
    if (own !== undefined) return this.classOf(own);
    return foreign((this.project.isForeign(name, file) ? UNFAMILIAR : FAMILIAR) + lastName(name));
  }

  /** A constant expression, such as an annotation's. */
  evaluate(expr: Expr, owner: JavaType): Value {
    return this.machine.define(() =>
      evaluate(this.machine, expr, new Scope(owner.file.path, this.classOf(owner).scope)),
    );
  }

  /** Calls a method on a bean of this type, and gives its return statements. Arguments that are left out may be any. */
  invoke(method: Method, type: JavaType, args: Value[] = []): Outcome[] {
    const { machine } = this;
    const owner = this.classOf(method.owner);
    const def = this.functions.get(method) as FunctionDef;
    const receiver =
      def.receives === "object" ? { ...machine.createInstance(this.classOf(type)), open: true } : undefined;
    const call: Call = { args, keywords: new Map(), open: true, place: placeOf(method, method.owner) };
    callValue(machine, { kind: "closure", def, scope: owner.scope, owner, receiver }, call);
    return machine.lastReturns;
  }

  private openFile(file: JavaFile): Scope {
    const known = this.scopes.get(file);
    if (known !== undefined) return known;
    const scope = new Scope(file.path, null);
    const found = new Map<string, Value | undefined>();
    scope.fallback = (name) => {
      if (name.startsWith("<")) return undefined;
      if (!found.has(name)) found.set(name, this.findImported(name, file));
      // A method that nothing declares is inherited from a library's class.
      return found.get(name) ?? readMember(this.machine, this.machine.frames.at(-1)?.receiver ?? ANYTHING, name);
    };
    this.scopes.set(file, scope);
    return scope;
  }

  private findImported(name: string, file: JavaFile): Value | undefined {
    const simple = name.replace(/\/\d+$/, "");
    const isType = simple === name && /(^|\.)[A-Z]\w*[a-z]/.test(name);
    if (isType && this.project.resolve(name, file) !== undefined) return this.findType(name, file);
    const listHolders = (member: string): Value[] =>
      file.imports
        .filter((entry) => lastName(entry) === member && /\.[A-Z]\w*\.[\w*]+$/.test(entry))
        .map((entry) => this.findType(entry.slice(0, entry.lastIndexOf(".")), file));
    const [named] = listHolders(simple);
    if (named !== undefined && !isType) return readMember(this.machine, named, name);
    const holders = listHolders("*");
    for (const holder of holders) {
      const member =
        holder.kind === "class" ? findMember(this.machine, holder, name) : readMember(this.machine, holder, name);
      if (member !== undefined && member.kind !== "foreign") return member;
    }
    if (simple === name) return name === "log" ? foreign(`${FAMILIAR}Logger`) : this.findType(name, file);
    const library = holders.find(
      (one) => one.kind === "foreign" && (one.name.startsWith(UNFAMILIAR) || one.name.endsWith(".ResponseEntity")),
    );
    return library && readMember(this.machine, library, name);
  }

  private listSubclasses(of: Class): Class[] {
    const type = this.types.get(of);
    const subtypes = type === undefined ? [] : this.project.listSubtypes(type);
    return subtypes.filter(({ isAbstract }) => !isAbstract).map((subtype) => this.classOf(subtype));
  }

  /** Overloads are told apart by what is text, and by the project's own types. */
  private accepts({ def, scope, receiver }: Closure, { args }: Call): boolean {
    return def.parameters.slice(receiver === undefined ? 0 : 1).every(({ type }, position) => {
      const [given] = optionsOf(args[position]);
      if (type?.kind !== "name" || given === undefined) return true;
      if (given.kind === "constant" && given.value !== null)
        return (typeof given.value === "string") === /^(String|CharSequence|char)$/.test(type.name);
      const own = this.typeOf(given);
      if (own === undefined)
        return (
          type.name !== "String" ||
          given.kind === "constant" ||
          (given.kind === "foreign" && /^(|.*\.String)$/.test(given.type?.name ?? ""))
        );
      const wanted = this.typeOf(evaluate(this.machine, type, new Scope(scope.file, scope)));
      return wanted === undefined ? type.name !== "String" : this.project.listLineage(own).includes(wanted);
    });
  }
}
