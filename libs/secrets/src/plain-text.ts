import { stripVTControlCharacters } from "node:util";
import { maskSecrets } from "./mask.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
export const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

/** Text from a file or an agent must not move the cursor, hide words or show a secret. */
export function toPlainText(text: string): string {
  return maskSecrets(stripVTControlCharacters(text).replace(CONTROL, ""));
}
