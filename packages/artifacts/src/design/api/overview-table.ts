// A table with one endpoint or interface in each row.
import type { Block } from "../../markdown/blocks.js";
import { type Cell, describeCells, joinNotes, readRows, reportUnread, takeCell } from "../loose.js";
import { firstMark, readChangeCell, readRemark, toHead } from "../marks.js";
import type { Mark } from "../model.js";
import { isNotBuilt } from "../set-aside.js";
import type { Group } from "../split-items.js";
import { joinWords } from "../text.js";
import { parseEndpointTitle } from "./endpoint-title.js";
import { createText } from "./endpoints.js";
import { type InterfaceHead, parseInterfaceTitle, readKind } from "./interface-title.js";
import type { LooseApi } from "./loose-api.js";

export function readOverview(block: Block, group: Group, found: LooseApi): boolean {
  const rows = readRows(block, found.region) ?? [];
  const parsed = rows.map(({ cells }) => parseRow([...cells], group, found));
  if (parsed.every((add) => add === undefined)) {
    if (block.rows.some((row) => /\b(?:GET|POST|PUT|PATCH|DELETE)\b.*\//.test(found.region.source.lines[row] ?? "")))
      reportUnread("a list of endpoints", block.first, found.region);
    return false;
  }
  for (const [index, { line, cells }] of rows.entries()) {
    const add = parsed[index];
    if (add !== undefined) add();
    else {
      if (!cells.some(({ text }) => isNotBuilt(text))) reportUnread("an endpoint", line, found.region);
      found.notes.push(`- ${cells.map(({ header, text }) => `${header}: ${text}`).join("; ")}`);
    }
  }
  return true;
}

/** Gives the function that adds the row, since a table is read only if some row can be. */
function parseRow(cells: Cell[], group: Group, found: LooseApi): (() => void) | undefined {
  if (cells.some(({ text }) => isNotBuilt(text))) return undefined;
  if (/^\d+\.?$/.test(cells[0]?.text ?? "")) cells.shift();
  const [first] = cells;
  const change = cells.find(
    ({ key, text }) =>
      /^(?:changes?|mark)$/.test(key) || (/^(?:status|state|action)$/.test(key) && readRemark(text).rest === ""),
  );
  const stated = change && readChangeCell(cells.splice(cells.indexOf(change), 1)[0]?.text ?? "");
  const said = readRemark(takeCell(cells, /^(?:purpose|description|summary|notes?|does|what(?:itdoes)?|meaning)$/));
  const mark = firstMark(
    stated?.renamedTo ? undefined : stated?.mark,
    said.renamedTo ? undefined : said.mark,
    group.mark,
  );
  const moved = (stated?.renamedTo ?? said.renamedTo)?.replace(/^/, " renamed to ") ?? "";
  const remark = joinWords([said.rest, stated?.rest], "; ");
  const named = `${takeCell(cells, /^(?:http)?(?:methods?|verb)$/)} ${takeCell(cells, /^(?:method(?:and)?)?(?:path|route|url|uri|endpoint)$/)}`;
  const title = parseEndpointTitle(
    named
      .trim()
      .replace(/^(\S+?)~~ ~~/, "$1 ")
      .replace(/^(\w+) ~~/, "~~$1 ") + moved,
  );
  if (title !== undefined) {
    return () => {
      const text = createText(title.methods[0] ?? "", found.region);
      const left = cells.filter(({ key, text: cell }) => {
        const topic = /^(?:request(?:body)?|body|input)$/.test(key)
          ? "request"
          : key.startsWith("error")
            ? "errors"
            : "response";
        return !(
          /^(?:request|body|input|respon|returns|status|success|error|output)/.test(key) && text.readAs(topic, cell)
        );
      });
      const notes = joinNotes(...text.notes, ...describeCells(left));
      const body = { request: text.request, responses: text.responses, notes };
      found.addEndpoint({ ...title, remark: joinWords([title.remark, remark], "; ") }, mark, body);
    };
  }
  const head = first && parseInterfaceCell(first, group, mark);
  if (head === undefined) return undefined;
  const notes = joinNotes(...describeCells(cells.filter((cell) => cell !== first)));
  return () =>
    found.interfaces.push({
      ...head,
      ...toHead(firstMark(head), joinWords([head.remark, remark], "; ")),
      notes,
      request: [],
    });
}

function parseInterfaceCell({ header, key, text }: Cell, group: Group, mark: Mark): InterfaceHead | undefined {
  const kind =
    readKind(header) ?? (key === "name" ? readKind(group.title) : key === "signature" ? "function" : undefined);
  if (kind === undefined || /^\W*[A-Z/]+\W*$/.test(text)) return undefined;
  return parseInterfaceTitle(text.includes("`") ? text : `\`${text}\``, { kind, mark, isHeading: false });
}
