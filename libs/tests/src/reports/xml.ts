export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  text: string;
}

/** Says what is wrong with a report, in words that follow its name. */
export class ReportError extends Error {}

type RawNode = Record<string, unknown> & { ":@"?: Record<string, string>; "#text"?: string };

/** The top-level elements. */
export async function parseXml(text: string): Promise<XmlElement[]> {
  const { XMLParser, XMLValidator } = await import("fast-xml-parser");
  // The parser alone accepts a file that stops halfway.
  if (XMLValidator.validate(text) !== true) throw new ReportError("is cut off, or is not well-formed XML");
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    ignoreDeclaration: true,
    ignorePiTags: true,
    attributeNamePrefix: "",
    parseTagValue: false,
    htmlEntities: true,
  });
  try {
    return toElements(parser.parse(text));
  } catch (error) {
    throw new ReportError(`cannot be read: ${(error as Error).message}`);
  }
}

function toElements(nodes: RawNode[]): XmlElement[] {
  return nodes.flatMap((node) => {
    const name = Object.keys(node).find((key) => key !== ":@" && key !== "#text");
    if (name === undefined) return [];
    const content = node[name] as RawNode[];
    const text = content.map((child) => child["#text"] ?? "").join("");
    return [{ name, attributes: node[":@"] ?? {}, children: toElements(content), text }];
  });
}
