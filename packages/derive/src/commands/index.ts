import type { CommandSet } from "@gatewright/command";
import { Derive } from "./derive.js";
import { Label } from "./label.js";
import { Save } from "./save.js";
import { Size } from "./size.js";

export const COMMAND_SET: CommandSet = {
  summary: "Derive a KAIROS pipeline from facts, and save corrections to the issue tracker",
  commands: { derive: Derive, "derive size": Size, "derive save": Save, "derive label": Label },
  async loadSchemas() {
    const { pipelineSchema } = await import("../pipeline/pipeline.js");
    const { labelResultSchema } = await import("../save/label-issue.js");
    const { saveResultSchema } = await import("../save/save-pipeline.js");
    const { measuredSizeSchema } = await import("../size/measure-size.js");
    return {
      derive: pipelineSchema,
      "derive-size": measuredSizeSchema,
      "derive-save": saveResultSchema,
      "derive-label": labelResultSchema,
    };
  },
};
