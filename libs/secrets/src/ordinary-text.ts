/** What a log, a path or an id may hold without any secret being meant. */
const ORDINARY = [
  /^.{0,3}$/s,
  /^[^a-z\d]+$/i,
  // A number, a version, a time or a size.
  /^[v+-]?[\d.,:_/-]+[a-z]{0,3}$/i,
  // An id such as SHOP-7, and a name with a count such as user1.
  /^[A-Z]+-\d+$/,
  /^(test|user|app|db|dev|key|item|node|web|api|auth|oauth|utf|latin|argon|pbkdf)[-_]?\d{1,2}(i?d?)$/i,
  /^([HREP]S|sha|aes|rsa|base|ed)[-_]?\d+$/i,
];
/** Words, also joined as in a name. */
const WORDS = /^[./]*(?:[A-Z]+|[A-Z]?[a-z]+)(?:[A-Z][a-z]+|[-_./: ]+(?:[A-Z]+|[A-Z]?[a-z]+))*$/;
const UNSPEAKABLE = /[b-df-hj-np-tv-xz]{6}/i;

export function isOrdinaryText(value: string): boolean {
  return ORDINARY.some((pattern) => pattern.test(value)) || (WORDS.test(value) && !UNSPEAKABLE.test(value));
}
