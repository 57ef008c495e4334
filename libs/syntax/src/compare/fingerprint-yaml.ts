import { CST, isAlias, isCollection, isNode, isScalar, isSeq, Lexer, parseAllDocuments, visit } from "yaml";
import { describeDirective, type Fingerprint, isDirective, TEMPLATE_MARK } from "./directives.js";

/** Scalars count as they are spelt, since readers differ on what `no` or `010` is. */
export function fingerprintYaml(source: string): Fingerprint | null {
  const code: string[] = [];
  for (const document of parseAllDocuments(source.replaceAll("\r\n", "\n"))) {
    if (document.errors.length > 0) return null;
    code.push(`--- ${JSON.stringify([document.directives.yaml, document.directives.tags])}`);
    visit(document, (key, node) => void code.push(`${key} ${describeNode(node)}`));
  }

  const directives: string[] = [];
  let scalars = 0;
  for (const token of new Lexer().lex(source)) {
    if (token === CST.SCALAR || /^["']/.test(token)) scalars += 1;
    else if (token.startsWith("#") && (isDirective(token) || TEMPLATE_MARK.test(token))) {
      directives.push(describeDirective(token, scalars));
    }
  }
  // In a template, layout decides where the inserted text goes.
  if (TEMPLATE_MARK.test(source)) code.push(...source.split(/\r?\n/).filter((line) => /^[^#]*(\{[{%]|<%)/.test(line)));
  return { code, directives };
}

function describeNode(node: unknown): string {
  if (isAlias(node)) return `*${node.source}`;
  const marks = isNode(node) ? `${node.tag} ${node.anchor}` : "";
  if (isScalar(node)) return `${marks} ${node.type} ${node.source}`;
  return isCollection(node) ? `${marks} ${node.items.length} ${isSeq(node)}` : "pair";
}
