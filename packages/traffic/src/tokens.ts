import { MASK } from "@gatewright/project";

const MIN_TOKEN_LENGTH = 12;
const MAX_NAME_LENGTH = 100;
const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;

/** A path segment, a key or a code as it is, unless it may be a credential or somebody's address. */
export function maskToken(text: string): string {
  return (text.length < MIN_TOKEN_LENGTH || isName(text)) && !/.(@|%40)./.test(text) ? text : MASK;
}

/** `oauth2-authorization` and `addressLine2` have words of a usual length, and few digits. */
function isName(text: string): boolean {
  if (text.length > MAX_NAME_LENGTH) return false;
  const words = text.match(WORD) ?? [];
  const numbers = text.match(/\d+/g) ?? [];
  const isWordy = words.join("").length >= 3 * words.length && words.every((word) => word.length <= 20);
  return isWordy && numbers.length <= 2 && numbers.every((digits) => digits.length <= 3);
}
