import type { Located, ParsedFiles } from "../declarations/parsed-files.js";
import { Constants, splitFile } from "./constants.js";
import { Models } from "./models.js";
import type { Call } from "./ruby.js";

export interface Controller {
  /** Such as `api/v1/loans`. */
  id: string;
  home: string;
  file: string;
}

const MAKES_METHODS =
  /\b(define_method|method_missing|action_missing|class_eval|alias(_method)?|delegate|inherit_resources|attr_reader)\b/;

export class Controllers {
  readonly constants: Constants;
  readonly models: Models;

  constructor(readonly files: ParsedFiles) {
    this.constants = new Constants(files);
    this.models = new Models(this.constants);
  }

  find(id: string, home: string): Controller | undefined {
    const file = this.constants.findFile(`${id}_controller`, home);
    return file === undefined ? undefined : { id, home: splitFile(file).home, file };
  }

  /** `resources` draws routes for actions that nobody has written, and Rails answers those with 404. */
  findAction(controller: Controller, action: string): "present" | "absent" | "unknown" {
    const definition = new RegExp(`^\\s*def ${action.replace(/\W/g, "")}\\b`, "m");
    if (definition.test(this.files.read(controller.file))) return "present";
    const { bodies, hasGemParent, hasGemModule } = this.constants.readAncestry(controller.file);
    if (
      hasGemParent ||
      this.listMethods(controller, action).length > 0 ||
      this.listTemplates(controller, action).length > 0
    )
      return "present";
    return hasGemModule || bodies.some(({ node }) => MAKES_METHODS.test(node.text)) ? "unknown" : "absent";
  }

  /** The one that is called first, then those that `super` reaches. */
  listMethods(controller: Controller, name: string): Located[] {
    return this.constants.readAncestry(controller.file).methods.get(name) ?? [];
  }

  /** The calls in the bodies of the class and its ancestors, such as `before_action`. */
  listMacros(controller: Controller): Call[] {
    return this.constants.readAncestry(controller.file).macros;
  }

  /** A name without a folder is looked for in the controller's own, then in its parents'. */
  listTemplates(controller: Controller, name: string): string[] {
    const ids = this.constants
      .readAncestry(controller.file)
      .bodies.map(({ file }) => splitFile(file).id.replace(/_controller$/, ""));
    const starts = (name.includes("/") ? [name] : ids.map((id) => `${id}/${name}`)).map(
      (path) => `${controller.home}app/views/${path}.`,
    );
    return starts.map((start) => this.files.listStarting(start)).find((files) => files.length > 0) ?? [];
  }
}
