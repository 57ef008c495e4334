import type { Root } from "hast";
import { h } from "hastscript";
import rehypeSanitize, { type Options } from "rehype-sanitize";
import rehypeStringify from "rehype-stringify";
import remarkRehype from "remark-rehype";
import { unified } from "unified";
import { buildTree, cleanText } from "./build-tree.js";
import { drawGrid, drawPhases } from "./pictures.js";
import type { Report } from "./report.js";
import { STYLE } from "./style.js";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const ALLOWED: Options = {
  tagNames: "h1 h2 p strong code ul ol li span table thead tbody tr th td".split(" "),
  attributes: { "*": ["className"], td: ["dataLabel", "title"], th: ["scope"] },
};

/** One page that needs no script and makes no request. Nothing is cut. */
export function renderHtml(report: Report): string {
  const whole = { rows: Number.POSITIVE_INFINITY, characters: Number.POSITIVE_INFINITY };
  const { children } = unified().use(remarkRehype).runSync(buildTree(report, whole));
  // The picture goes between the summary and the first table.
  const first = children.findIndex((node) => node.type === "element" && node.tagName === "h2");
  const at = first === -1 ? children.length : first;
  const content: Root = {
    type: "root",
    children: [
      ...children.slice(0, at),
      ...drawPhases(report.phases),
      ...children.slice(at),
      ...drawGrid(report.criteria),
    ],
  };
  const page = h(null, [
    { type: "doctype" },
    h("html", { lang: "en" }, [
      h("head", [
        h("meta", { charset: "utf-8" }),
        h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
        h("meta", { httpEquiv: "Content-Security-Policy", content: POLICY }),
        // Else a browser asks the server for one.
        h("link", { rel: "icon", href: "data:," }),
        h("title", cleanText(`${report.title}: ${report.verdict}`)),
        h("style", STYLE),
      ]),
      h("body", h("main", unified().use(rehypeSanitize, ALLOWED).runSync(content))),
    ]),
  ]);
  return `${unified().use(rehypeStringify).stringify(page)}\n`;
}
