import { maskComments } from "../../markdown/inline.js";
import { dropStruck } from "../../markdown/names.js";
import { type Field, text, word, yesNo } from "../../parts/fields.js";
import { joinBlocks, type Part } from "../../parts/part.js";
import { column } from "../../parts/table.js";
import { markedTable } from "../marked-table.js";
import type { RequestField } from "../model.js";
import { dropOldValue } from "../text.js";
import { listGroups } from "./endpoint-groups.js";

/** A removed row may be struck through from end to end, so that is no fault here. */
const required: Field<boolean | null> = {
  ...yesNo,
  expected: "",
  read(raw, reject) {
    const cell = dropOldValue(dropStruck(maskComments(String(raw))).trim());
    if (/^not required$/i.test(cell)) return false;
    return cell === "" || /^\W*(?:if|when|cond)/i.test(cell) ? null : yesNo.read(cell, reject);
  },
};

const requestTable = markedTable({
  name: column("Field", text, {
    required: true,
    aliases: ["Name", "Field name", "Parameter", "Param", "Option", "Argument", "Flag"],
  }),
  type: column("Type", word),
  required: column("Required", required, { hint: "yes | no" }),
  constraints: column("Constraints", text, { aliases: ["Validation", "Rules"] }),
});

export const request: Part<RequestField[]> = {
  ...requestTable,
  render: (fields, context) =>
    fields.length === 0 ? "" : joinBlocks(["**Request**", requestTable.render(fields, context)]),
  read(region) {
    const groups = listGroups(region).filter((group) => group.table !== null);
    const bodies = groups.filter(({ topic }) => topic === "request");
    // Beside a body, a table of parameters stays among the notes: its fields go elsewhere in the request.
    const own = bodies.length > 0 ? bodies : groups.filter(({ topic }) => topic === "parameters");
    const blocks = own.flatMap(({ label, table }) => [label, table]).filter((block) => block !== null);
    const reading = requestTable.read({ ...region, blocks });
    for (const block of blocks) region.taken.add(block);
    if (own.length > 0) return reading;
    return {
      ...reading,
      update: (next, editor, context) => editor.addBlock(region.head, request.render(next, context)),
    };
  },
};
