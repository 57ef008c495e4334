import type { FieldShape } from "@gatewright/project";

/** A value that has one of these shapes. Only what all of them agree on is kept. */
export function mergeAlternatives(shapes: FieldShape[]): FieldShape {
  const filled = shapes.filter((shape) => !isOnlyNull(shape));
  const nullable = shapes.some((shape) => shape.nullable) || agree(shapes, "nullable");
  const [first = { types: [] }] = filled;
  if (filled.length <= 1) return overlay(first, { nullable });
  const union = <Item>(lists: (Item[] | undefined)[]): Item[] | undefined =>
    lists.includes(undefined) ? undefined : [...new Set(lists.flatMap((list) => list ?? []))];
  const objects = filled.filter(({ types }) => types?.includes("object") ?? true);
  const lists = filled.filter(({ types }) => types?.includes("array"));
  return {
    types: union(filled.map(({ types }) => types)),
    enum: union(filled.map((shape) => shape.enum)),
    nullable,
    format: agree(filled, "format"),
    required: agree(filled, "required"),
    place: first.place,
    gap: filled.find(({ gap }) => gap !== undefined)?.gap,
    hasAllProperties: objects.length > 0 && objects.every((shape) => shape.hasAllProperties),
    get properties() {
      const names = new Set(objects.flatMap(({ properties = {} }) => Object.keys(properties)));
      return names.size === 0 ? undefined : Object.fromEntries([...names].map((name) => [name, pick(objects, name)]));
    },
    get items() {
      return lists.length === 0 ? undefined : mergeAlternatives(lists.map(({ items = {} }) => items));
    },
  };
}

/** As a spread does, but `properties` and `items` stay unread: a shape may hold itself. */
export function overlay(shape: FieldShape, changes: FieldShape): FieldShape {
  return Object.defineProperties(
    {},
    { ...Object.getOwnPropertyDescriptors(shape), ...Object.getOwnPropertyDescriptors(changes) },
  );
}

/** Plain data, cut off below `depth`. */
export function limitShape(shape: FieldShape, depth: number): FieldShape {
  if (depth === 0)
    return { ...overlay(shape, { properties: undefined, hasAllProperties: undefined, items: undefined }) };
  const { properties, items, ...own } = shape;
  const entries = Object.entries(properties ?? {}).map(([name, inner]) => [name, limitShape(inner, depth - 1)]);
  return {
    ...own,
    properties: properties && Object.fromEntries(entries),
    items: items && limitShape(items, depth - 1),
  };
}

function pick(objects: FieldShape[], name: string): FieldShape {
  const present = objects.flatMap(({ properties = {} }) =>
    Object.hasOwn(properties, name) ? (properties[name] ?? []) : [],
  );
  const merged = mergeAlternatives(present);
  return overlay(merged, { required: present.length < objects.length ? undefined : agree(present, "required") });
}

function isOnlyNull({ types }: FieldShape): boolean {
  return types?.length === 0;
}

function agree<Key extends keyof FieldShape>(shapes: FieldShape[], key: Key): FieldShape[Key] | undefined {
  return new Set(shapes.map((shape) => shape[key])).size === 1 ? shapes[0]?.[key] : undefined;
}
