import type { Script } from "@gatewright/syntax";
import { listBoundNames, startChanges } from "./changes.js";
import { type Code, constant, DEFAULT_EXPORT, type Link, type ModuleCode } from "./code.js";
import { lowerStatements } from "./lower-statement.js";
import { lowerType } from "./lower-type.js";

export function lowerModule({ program }: Script.File, runsOnImport: (source: string) => boolean): ModuleCode {
  const module: ModuleCode = {
    body: [],
    imports: new Map(),
    exports: new Map(),
    stars: [],
    types: new Map(),
    ...startChanges(program),
  };
  const sideEffects: Code[] = [];
  const statements = program.body.flatMap((node): Script.Node[] => {
    const source = readImported(node);
    const isBare = node.type === "ImportDeclaration" && node.specifiers.length === 0;
    if (source !== undefined && (isBare || runsOnImport(source))) {
      sideEffects.push({
        op: "call",
        callee: { op: "name", name: "require" },
        args: [constant(source)],
        line: 1,
      });
    }
    const required = node.type === "VariableDeclaration" ? listRequired(node) : [];
    const lazy = required.filter(([, link]) => !runsOnImport(link.source));
    for (const [name, link] of lazy) module.imports.set(name, link);
    return lazy.length > 0 ? [] : takeLinks(node, module);
  });
  for (const node of statements) {
    if (node.type !== "TSInterfaceDeclaration" && node.type !== "TSTypeAliasDeclaration") continue;
    module.types.set(node.id.name, {
      params: node.typeParameters?.params.map(({ name }) => name) ?? [],
      type: lowerType(node),
    });
  }
  module.body = [...sideEffects, ...lowerStatements(statements)];
  return module;
}

/** The module that a statement imports or exports values from. */
function readImported(node: Script.Statement): string | undefined {
  if (node.type === "ImportDeclaration") return node.importKind === "type" ? undefined : node.source.value;
  const isExport = node.type === "ExportAllDeclaration" || node.type === "ExportNamedDeclaration";
  return isExport && node.exportKind !== "type" ? node.source?.value : undefined;
}

/** Notes a statement's imports and exports, and returns what is left of it to run. */
function takeLinks(node: Script.Statement, { imports, exports, stars }: ModuleCode): Script.Node[] {
  switch (node.type) {
    case "ImportDeclaration":
      for (const specifier of node.specifiers) {
        const whole = specifier.type === "ImportDefaultSpecifier" ? "default" : "*";
        const name = specifier.type === "ImportSpecifier" ? readName(specifier.imported) : whole;
        imports.set(specifier.local.name, { source: node.source.value, name });
      }
      return [];
    case "TSImportEqualsDeclaration":
      if (node.moduleReference.type !== "TSExternalModuleReference") return [];
      imports.set(node.id.name, { source: node.moduleReference.expression.value, name: "=" });
      return [];
    case "ExportAllDeclaration":
      stars.push(node.source.value);
      return [];
    case "ExportNamedDeclaration":
      for (const specifier of node.specifiers) {
        const name = specifier.type === "ExportSpecifier" ? readName(specifier.local) : "*";
        exports.set(readName(specifier.exported), node.source ? { source: node.source.value, name } : name);
      }
      if (!node.declaration) return [];
      for (const name of listDeclaredNames(node.declaration)) exports.set(name, name);
      return [node.declaration];
    case "ExportDefaultDeclaration": {
      const { declaration } = node;
      const [name] = declaration.type.endsWith("Declaration") ? listDeclaredNames(declaration) : [];
      exports.set("default", name ?? DEFAULT_EXPORT);
      return [name === undefined ? node : declaration];
    }
    default:
      return [node];
  }
}

/** Constants that only hold what `require` gives are imports, and so their module is read only if they are used. */
function listRequired({ kind, declarations: [first, ...others] }: Script.VariableDeclaration): [string, Link][] {
  const { id, init } = first ?? {};
  if (kind !== "const" || others.length > 0 || init?.type !== "CallExpression") return [];
  const [argument] = init.arguments;
  if (init.callee.type !== "Identifier" || init.callee.name !== "require" || argument?.type !== "StringLiteral")
    return [];
  const source = argument.value;
  if (id?.type === "Identifier") return [[id.name, { source, name: "=" }]];
  const properties = id?.type === "ObjectPattern" ? id.properties : [];
  const links = properties.flatMap((one): [string, Link][] =>
    one.type === "ObjectProperty" && !one.computed && one.key.type === "Identifier" && one.value.type === "Identifier"
      ? [[one.value.name, { source, name: one.key.name }]]
      : [],
  );
  return links.length === properties.length ? links : [];
}

function readName(node: Script.Identifier | Script.StringLiteral): string {
  return node.type === "Identifier" ? node.name : node.value;
}

function listDeclaredNames(node: Script.Node): string[] {
  if (node.type === "VariableDeclaration") return node.declarations.flatMap(({ id }) => listBoundNames(id));
  return "id" in node && node.id?.type === "Identifier" ? [node.id.name] : [];
}
