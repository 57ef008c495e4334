// Ties one route to the action that answers it.
import type { TreeNode } from "@gatewright/syntax";
import { leaveUnread, Responses } from "../declarations/responses.js";
import { type Handler, type Place, UNKNOWN } from "../route.js";
import { readAction } from "./action.js";
import type { Controllers } from "./controllers.js";
import { readCall, readText } from "./ruby.js";
import { addDoubt, join, type Scope, translatePath } from "./scope.js";

interface Drawn {
  path: string;
  methods: string[] | null;
  /** `controller#action`, or the expression of a Rack app. */
  target: string | TreeNode;
  place: Place;
}

const NAMES_ACTION = /:(controller|action)\b.*/;

export function addRoute(scope: Scope, { path, methods, target, place }: Drawn, controllers: Controllers): void {
  const [name = UNKNOWN, action = UNKNOWN] = typeof target === "string" ? target.split("#") : [];
  const id = name.startsWith("/") ? name.slice(1) : join(scope.module, name);
  const controller = action.includes(UNKNOWN) ? undefined : controllers.find(id, scope.home);
  const presence = controller ? controllers.findAction(controller, action) : "present";
  const lack = `${id}_controller.rb has no action ${action}`;
  const read = (): Handler => {
    if (typeof target !== "string") return readRackApp(target, place);
    if (controller) return { ...readAction(controller, action, methods, controllers), file: controller.file };
    const [owner = ""] = id.split("/");
    const gems = controllers.files.read(`${scope.home}Gemfile`);
    const isElsewhere = controllers.files.names.some((file) => file.endsWith(`/${id}_controller.rb`));
    const isGems = /^(rails|active_|action_)/.test(owner) || gems.includes(owner) || `${id}${action}`.includes(UNKNOWN);
    return {
      ...leaveUnread("its controller was not found"),
      fault: isGems || isElsewhere ? undefined : `there is no ${id}_controller.rb`,
    };
  };
  if (NAMES_ACTION.test(`${scope.group.prefix}/${path}`)) {
    const translate = (whole: string): string[] =>
      translatePath(whole.replace(NAMES_ACTION, UNKNOWN).replaceAll("(", ""));
    scope.group.entries.push({ paths: [`/${path}`], translate, methods, place, doubt: "the path names the action" });
  } else if (presence === "unknown") addDoubt(scope, path, `${lack}, unless a gem gives it one`, place, methods);
  else
    scope.group.entries.push({
      paths: [`/${path}`],
      translate: translatePath,
      methods,
      place,
      isConditional: scope.isConditional,
      alsoServes: scope.options.get("format")?.type === "false" ? undefined : "format-suffix",
      unreachable: presence === "absent" ? lack : undefined,
      read,
    });
}

function readRackApp(app: TreeNode, place: Place): Handler {
  const call = readCall(app);
  if (call?.name !== "redirect") return leaveUnread("a Rack app answers it");
  const responses = new Responses(place);
  responses.send(call.options.has("status") ? Number(readText(call.options.get("status"))) || null : 301, place);
  return responses.toHandler();
}
