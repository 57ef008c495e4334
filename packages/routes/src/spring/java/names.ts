import { STATUS_CODES } from "node:http";
import { initialise } from "./calls.js";
import { type Field, type JavaType, lastName } from "./declarations.js";
import { evaluate } from "./evaluate.js";
import type { Trace } from "./trace.js";
import { type Frame, type Instance, makeFrame, makeInstance, makeUnknown, type Value, type Values } from "./values.js";

const STATUS_HOLDERS = /^(HttpStatus|HttpServletResponse)$/;
const STATUSES = new Map([
  ...Object.entries(STATUS_CODES).map(
    ([code, phrase = ""]) => [phrase.toUpperCase().replace(/\W/g, "_"), Number(code)] as const,
  ),
  // Names that differ between versions of Node.js and Spring.
  ...Object.entries({
    PAYLOAD_TOO_LARGE: 413,
    CONTENT_TOO_LARGE: 413,
    UNPROCESSABLE_ENTITY: 422,
    UNPROCESSABLE_CONTENT: 422,
  }),
]);

/** A variable, a field, a static import, or else a type, which stands for its static members. */
export function readName(name: string, frame: Frame, trace: Trace): Values {
  const local = frame.variables.get(name);
  if (local !== undefined) return local;
  for (const holder of listHolders(name, frame, trace)) {
    const values = findField(holder, name, trace);
    if (values !== undefined) return values;
  }
  // The logger that Lombok adds.
  if (name === "log") return [makeInstance("Logger")];
  return /^[A-Z]\w*[a-z]/.test(name) ? [trace.declare(name, frame.owner)] : makeUnknown();
}

export function readField(object: Value, name: string, trace: Trace): Values {
  if (object.kind !== "instance") return makeUnknown();
  const values = findField(object, name, trace);
  if (values !== undefined) return values;
  const nested = object.type?.file.types.find((type) => type.outer === object.type && type.name === name);
  return nested === undefined ? makeUnknown() : [makeInstance(name, { type: nested })];
}

/** Where a bare name may come from: this object, the classes around it, and static imports. */
export function listHolders(name: string, { self, owner }: Frame, trace: Trace): Instance[] {
  const holders = [self];
  for (let type = owner.outer; type !== null; type = type.outer) holders.push(makeInstance(type.name, { type }));
  const imported = [name, "*"]
    .flatMap((member) => owner.file.imports.filter((entry) => lastName(entry) === member))
    .map((entry) => entry.slice(0, entry.lastIndexOf(".")))
    .filter((typeName) => /^[A-Z]/.test(lastName(typeName)));
  return [...holders, ...imported.map((typeName) => trace.declare(typeName, owner))];
}

export function findField(object: Instance, name: string, trace: Trace): Values | undefined {
  const stored = object.fields.get(name);
  if (stored !== undefined) return stored;
  const status = STATUS_HOLDERS.test(object.name) ? STATUSES.get(name.replace(/^SC_/, "")) : undefined;
  if (status !== undefined) return [{ kind: "number", number: status }];
  for (const owner of object.type === undefined ? [] : trace.project.listLineage(object.type)) {
    const field = owner.fields.find((candidate) => candidate.name === name);
    if (field !== undefined) return readInitialValue(field, owner, trace);
  }
  return undefined;
}

function readInitialValue(field: Field, owner: JavaType, trace: Trace): Values {
  const { value, typeName } = field;
  const known = trace.constants.get(field);
  if (known !== undefined) return known;
  if (value === undefined || !field.isFinal || trace.running.has(field)) return [trace.declare(typeName, owner)];
  trace.running.add(field);
  const frame = makeFrame(owner);
  let values: Values;
  if (value.type === "enum_constant") {
    const constant = makeInstance(owner.name, { type: owner, isMade: true, constant: field.name });
    if (value.field("body") !== undefined) trace.hide(`${owner.name}.${field.name} has a body of its own`);
    initialise(
      constant,
      owner,
      (value.field("arguments")?.parts ?? []).map((part) => evaluate(part, frame, trace)),
      trace,
    );
    values = [constant];
  } else values = trace.narrow(evaluate(value, frame, trace), typeName, owner);
  trace.running.delete(field);
  trace.constants.set(field, values);
  return values;
}
