import type { PipelineSection } from "@gatewright/artifacts/internal";
import { type AgentName, isImplementer, type Overrides } from "../vocabulary.js";

type FilledLines = Pick<PipelineSection, keyof Overrides>;

/** Lines, and who wrote them. In a list of layers the first one that speaks wins. */
export interface Layer {
  origin: string;
  lines: Overrides;
}

/** `top` wins, line by line and agent by agent. A size sets the effort too, so it displaces an older Effort line. */
export function mergeOverrides(base: Overrides, top: Overrides): Overrides {
  const { skip = [], add = [] } = top;
  const isOverruled = (name: AgentName): boolean => skip.includes(name) || add.includes(name);
  const isDisplaced = (name: AgentName): boolean => isImplementer(name) && add.some(isImplementer);
  return dropEmptyLines({
    ...base,
    ...(top.size === undefined ? {} : { effort: undefined }),
    ...dropEmptyLines(top),
    skip: [...new Set([...(base.skip ?? []).filter((name) => skip.includes(name) || !isOverruled(name)), ...skip])],
    add: [
      ...new Set([
        ...(base.add ?? []).filter((name) => add.includes(name) || !(isOverruled(name) || isDisplaced(name))),
        ...add,
      ]),
    ],
  });
}

/** Drops what one block or one reply says against itself. */
export function dropContradictions({ origin, lines }: Layer, notices: string[]): Overrides {
  const both = (lines.add ?? []).filter((name) => lines.skip?.includes(name));
  for (const name of new Set(both)) {
    notices.push(`${name} is both skipped and added in ${origin}, so neither counts.`);
  }
  const keep = (names: AgentName[] = []): AgentName[] => [...new Set(names)].filter((name) => !both.includes(name));
  const implementers = keep(lines.add).filter(isImplementer);
  if (implementers.length <= 1) return dropEmptyLines({ ...lines, skip: keep(lines.skip), add: keep(lines.add) });
  notices.push(`Only one implementer can run, but ${origin} adds ${implementers.join(" and ")}. The rules choose.`);
  const add = keep(lines.add).filter((name) => !isImplementer(name));
  return dropEmptyLines({ ...lines, skip: keep(lines.skip), add });
}

export function findLine<Key extends keyof Overrides>(
  layers: Layer[],
  key: Key,
): { value: NonNullable<Overrides[Key]>; origin: string } | undefined {
  for (const { origin, lines } of layers) {
    const value = lines[key];
    if (value !== undefined) return { value, origin };
  }
  return undefined;
}

export function flattenLayers(layers: Layer[]): Overrides {
  return layers.reduceRight<Overrides>((base, { lines }) => mergeOverrides(base, lines), {});
}

/** An artifact says "not given" with null, an empty text or an empty list. */
export function dropEmptyLines(lines: { [Key in keyof Overrides]?: Overrides[Key] | null }): Overrides {
  const isEmpty = (value: unknown): boolean => (value ?? "") === "" || (Array.isArray(value) && value.length === 0);
  return Object.fromEntries(Object.entries(lines).filter(([, value]) => !isEmpty(value)));
}

/** Every line, blank where it is not given, as an artifact holds them. */
export function fillEmptyLines(lines: Overrides): FilledLines {
  const {
    size = null,
    effort = null,
    epic = "",
    analysis = "",
    areas = [],
    autoFix = null,
    skip = [],
    add = [],
  } = lines;
  return { size, effort, epic, analysis, areas, autoFix, skip, add };
}
