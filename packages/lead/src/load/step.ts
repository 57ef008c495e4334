import type { Position } from "../model/lead-state.js";
import type { Concern } from "../model/observation.js";
import type { StepOptions } from "../model/options.js";
import type { Feature } from "./feature.js";
import type { TreeView } from "./tree.js";

/** All that verify, scope or close has loaded before it looks at the code. */
export interface Step extends TreeView {
  feature: Feature;
  options: StepOptions;
  commit: string | null;
  wave: number;
  position: Position;
  /** Rounds and repeats cap agents. People may take as many as they like. */
  isCapped: boolean;
  /** The code is as the last step left it. */
  isCodeUnchanged: boolean;
  /** The plan gate's decisions that code could not apply. */
  concerns: Concern[];
  notices: string[];
}
