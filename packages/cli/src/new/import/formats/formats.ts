import type { SpecFormat } from "../spec-format.js";
import { kiro } from "./kiro.js";
import { openSpec } from "./openspec.js";
import { specKit } from "./spec-kit.js";

/** The first that fits is taken. */
export const SPEC_FORMATS: SpecFormat[] = [openSpec, specKit, kiro];
