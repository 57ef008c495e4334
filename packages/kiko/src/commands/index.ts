import type { CommandSet } from "@gatewright/command";
import { Behavior } from "./behavior.js";
import { Check } from "./check.js";
import { CreateSpec } from "./create-spec.js";
import { KickOff } from "./kick-off.js";
import { Next } from "./next.js";
import { Run } from "./run.js";
import { Setup } from "./setup.js";
import { Status } from "./status.js";

export const COMMAND_SET: CommandSet = {
  summary: "The kiko controller: takes an idea to a spec, and a spec to reviewed code",
  commands: {
    "kiko setup": Setup,
    "kiko check": Check,
    "kiko kick-off": KickOff,
    "kiko create-spec": CreateSpec,
    "kiko run": Run,
    "kiko next": Next,
    "kiko status": Status,
    "kiko behavior": Behavior,
  },
  loadSchemas: async () => (await import("../documents.js")).DOCUMENT_SCHEMAS,
};
