// What an app's start-up code says about all of its routes and bodies.
import { findNodes } from "../declarations/parsed-files.js";
import { type Call, readCall } from "./csharp.js";
import type { CSharpProject } from "./csharp-project.js";

export interface JsonSettings {
  /** The name of a property on the wire. Undefined if that is not known. */
  rename: ((name: string) => string) | undefined;
  enumsAre: "string" | "integer" | undefined;
}

const CONFIGURES_JSON = /AddJsonOptions|ConfigureHttpJsonOptions|AddNewtonsoftJson|Configure<[\w.]*JsonOptions>/;
const separate = (name: string, mark: string): string =>
  name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, mark).toLowerCase();
const POLICIES: [RegExp, (name: string) => string][] = [
  // `URLPath` becomes `urlPath`.
  [
    /CamelCase/,
    (name) => name.replace(/^[A-Z](?:[A-Z]*(?![a-z])|[A-Z]*(?=[A-Z][a-z]))?/, (start) => start.toLowerCase()),
  ],
  [/SnakeCaseLower|SnakeCaseNamingStrategy/, (name) => separate(name, "_")],
  [/KebabCaseLower/, (name) => separate(name, "-")],
  [/^(null|new DefaultContractResolver\(\))$/, (name) => name],
];

export function listCalls(name: string, project: CSharpProject): { file: string; call: Call }[] {
  return project.files.search(new RegExp(`\\b${name}\\s*[(<]`)).flatMap((file) =>
    findNodes(project.files.tree(file).root, /^invocation_expression$/).flatMap((node) => {
      const call = readCall(node);
      return call?.name === name ? { file, call } : [];
    }),
  );
}

export function readJsonSettings(project: CSharpProject): JsonSettings {
  const roots = project.files.search(CONFIGURES_JSON).map((file) => project.files.tree(file).root);
  const calls = roots.flatMap((root) =>
    findNodes(root, /^invocation_expression$/).flatMap((node) => readCall(node) ?? []),
  );
  const setups = calls
    .filter(({ name, node }) => CONFIGURES_JSON.test(node.field("function")?.field("name")?.text ?? name))
    .flatMap(({ args }) => args);
  // Options that are handed to other code may be set there.
  const isHandedOn = setups.some(
    (node) =>
      node.type !== "lambda_expression" ||
      /\(\s*\w+\.(Json)?Serializer(Options|Settings)\s*[,)]|Options\.(?!Converters|TypeInfo)\w+\(/.test(node.text),
  );
  const callees = setups.flatMap((node) => findNodes(node, /^member_access_expression$/));
  const named = callees
    .flatMap((node) => project.listNamed(node.field("expression")?.text ?? ""))
    .map(({ file }) => file);
  const helpers =
    named.length > 0 ? named : project.files.search(/PropertyNamingPolicy|ContractResolver|StringEnumConverter/);
  const reachable = isHandedOn ? helpers.map((file) => project.files.read(file)) : [];
  const text = [...setups.map((node) => node.text), ...reachable].join("\n").replace(/^\s*\/\/.*/gm, "");
  const values = [...text.matchAll(/(?:PropertyNamingPolicy|ContractResolver)\s*=\s*([^;,]+?)\s*(?:[;,]|$)/gm)].map(
    ([, value = ""]) => value,
  );
  const policies = new Set(
    (isHandedOn || values.length === 0 ? ["CamelCase", ...values] : values).map(
      (value) => POLICIES.find(([pattern]) => pattern.test(value))?.[1],
    ),
  );
  const hasStrings = text.includes("StringEnumConverter");
  return {
    rename: policies.size === 1 ? [...policies][0] : undefined,
    enumsAre: hasStrings ? "string" : /Converters/.test(text) ? undefined : "integer",
  };
}
