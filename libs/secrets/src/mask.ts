import { type CommonSecret, isSecretName, type KnownSecrets, listKnownSecrets } from "./known-secrets.js";
import { isOrdinaryText } from "./ordinary-text.js";
import { replaceValue } from "./replace-value.js";

export const MASK = "***";

// No value takes in a quote or a backslash, so JSON and shell lines stay well formed. Every repeat is bounded or
// ends the match, so the time is linear.
const VALUE = String.raw`[\w+/.~%=:-]`;
/** Two colons join the parts of a name, as in `TestAuthorization::test_owner`. */
const IS = String.raw`\\?["']?\]? ?(?::(?!:)|=>?) ?\\?["']?`;

/** The first group stays, and the second is masked whatever it looks like. */
const CERTAIN = [
  /(:\/\/[^\s/:@"'\\]{0,128}:)([^\s/?#"'\\<>{}]{1,256})(?=@)/g,
  /(:\/\/)([\w.~%-]{20,256})(?=@)/g,
  /([?&;](?:password|passwd|pwd)=)([\w+/.~%!-]+)/gi,
  /(\b(?:user|host|dbname)=\S{1,256} password=)([\w+/.~%!-]+)/g,
  /(\b\w{1,64}:)([^\s"'\\]{1,256})(?=@(?:tcp|unix)\()/g,
  /()\b((?:gh[pousr]_|github_pat_|glpat-|ATATT|ATBB|xox[abprs]-|sk-ant-|sk-proj-|[sr]k_live_)[\w.=-]{6,})/g,
  /()(?<![\w-])(eyJ[\w-]{8,4096}\.eyJ[\w-]{8,8192}\.[\w-]*)/g,
];

/**
 * The same, unless the second group is an ordinary word, as in "Authorization: required". These take milliseconds to
 * compile, so each is tried only on a text that has the words before it.
 */
const LIKELY: [RegExp, RegExp][] = [
  [/authorization/i, new RegExp(`(authorization${IS}(?:(?:Bearer|Basic|Token|Digest|ApiKey) )?)(${VALUE}{6,})`, "gi")],
  [/Bearer|Basic/, new RegExp(String.raw`(\b(?:Bearer|Basic) )((?=[a-zA-Z+/._~-]{0,64}\d)${VALUE}{12,})`, "g")],
  [
    /-key|-token/i,
    new RegExp(
      String.raw`(\b(?:api-key|(?:auth|access|private|csrf|xsrf|session|security)-token)${IS})(${VALUE}{8,})`,
      "gi",
    ),
  ],
  [/=/, /([?&](?:[a-z_-]{0,24}(?:token|secret|signature|api_?key)|key|sig)=)([\w+/.~%=-]{8,})/gi],
];
const COOKIES = new RegExp(String.raw`(\bcookie${IS}(?:\[ ?\\?["'])?)((?:[\w.-]{1,128}=${VALUE}*(?:; ?)?)+)`, "gi");
/** Or the id that a test's title cites. */
const WORD = /^(?:[A-Za-z][a-z]*(?:[/-][A-Za-z][a-z]*)?|(?:issue|[A-Z]+)-\d{1,6})[.:]?$/;
/** What stands before a value: its name and perhaps a scheme, or an option. */
const NAMED = new RegExp(String.raw`(?:(?<![\w.-])([\w.-]+)${IS}(?:[A-Z]\w+ )?|--([\w-]+) ["']?)$`);
const LONGEST_LEAD = 100;
/** What makes a value part of a longer word, a path or an id. The last letter of an escape or a colour code does not. */
const JOINED_BEFORE = /(?:[\w/]|\w[.-])$/;
const JOINED_AFTER = /^(?:[\w/]|[.-]\w)/;
const ESCAPE = /(?:\\[nrt]|\\u[\da-f]{4}|%[\da-f]{2}|\[[\d;]*m|(?:^|\s)-p)$/i;
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
const COLOUR = /(?:\x1b|\\+u001b|#x1B)\[[\d;]*m/g;
const ELLIPSIS = /\.{3}|…/;
const SHORTEST_PART = 6;
const BASIC = /(\bBasic )([\w+/]{4,}={0,2})/g;

/** Masks the secrets that we know by value, and credentials in headers and URLs. For text that a program printed. */
export function maskSecrets(text: string, known: KnownSecrets = listKnownSecrets()): string {
  return maskThroughColours(text, (part) => maskForms(maskValues(part, known)));
}

function maskForms(text: string): string {
  let masked = text;
  for (const pattern of CERTAIN) masked = masked.replace(pattern, `$1${MASK}`);
  for (const [sign, pattern] of LIKELY) {
    if (!sign.test(masked)) continue;
    masked = masked.replace(pattern, (all, lead: string, value: string) => (WORD.test(value) ? all : lead + MASK));
  }
  masked = masked.replace(BASIC, (all, lead: string, value: string) =>
    /^[ -~]+:[ -~]*$/.test(Buffer.from(value, "base64").toString()) ? lead + MASK : all,
  );
  if (!/cookie/i.test(masked)) return masked;
  return masked.replace(COOKIES, (_, lead: string, pairs: string) => lead + pairs.replaceAll(/=[^;]{8,}/g, `=${MASK}`));
}

/** Only the secrets that we know by value. For text that may be a person's own, whose examples must stay as they are. */
export function maskKnownSecrets(text: string, known: KnownSecrets = listKnownSecrets()): string {
  return maskThroughColours(text, (part) => maskValues(part, known));
}

/** A diff colours the part of a value that differs. Colours that hide a secret in this way are dropped. */
function maskThroughColours(text: string, mask: (text: string) => string): string {
  const masked = mask(text);
  const plain = masked.replaceAll(COLOUR, "");
  const again = plain === masked ? plain : mask(plain);
  return again === plain ? masked : again;
}

function maskValues(text: string, known: KnownSecrets): string {
  const masked = known.distinct.reduce((rest, secret) => replaceValue(rest, secret, () => MASK), text);
  return known.common.reduce(maskCommon, ELLIPSIS.test(masked) ? maskCutValues(masked, known.distinct) : masked);
}

/** Test runners cut a long value short, and show its start and perhaps its end. */
function maskCutValues(text: string, secrets: string[]): string {
  const measure = (piece: string, isStart: boolean): number => {
    const lengths = secrets.map((secret) => {
      for (let length = Math.min(secret.length, piece.length); length >= SHORTEST_PART; length -= 1) {
        const part = isStart ? secret.slice(0, length) : secret.slice(-length);
        if (isStart ? piece.endsWith(part) : piece.startsWith(part)) return isOrdinaryText(part) ? 0 : length;
      }
      return 0;
    });
    return Math.max(0, ...lengths);
  };
  const pieces = text.split(new RegExp(`(${ELLIPSIS.source})`));
  const masked = pieces.map((piece, index) => {
    const head = index === 0 ? 0 : measure(piece, false);
    const rest = piece.slice(head);
    const tail = index === pieces.length - 1 ? 0 : measure(rest, true);
    return (head > 0 ? MASK : "") + rest.slice(0, rest.length - tail) + (tail > 0 ? MASK : "");
  });
  return masked.join("");
}

function maskCommon(text: string, { value, name, isTelling }: CommonSecret): string {
  return replaceValue(text, value, (found, start) => {
    const lead = text.slice(Math.max(0, start - LONGEST_LEAD), start);
    const next = text.slice(start + found.length, start + found.length + 2);
    const isWord = !JOINED_AFTER.test(next) && (!JOINED_BEFORE.test(lead.slice(-2)) || ESCAPE.test(lead));
    return (isTelling && isWord) || standsAsCredential(lead, next, name) ? MASK : found;
  });
}

function standsAsCredential(lead: string, next: string, name: string | undefined): boolean {
  if (/^\w/.test(next) || !/[ :="']$/.test(lead)) return false;
  const [, key = "", flag = ""] = NAMED.exec(lead) ?? [];
  if (name !== undefined) return key === name;
  const isPassword = lead.endsWith(":") && (next.startsWith("@") || /(?:-u|--user) ["']?[^\s:]*:$/.test(lead));
  return isPassword || /\b(?:Bearer|Basic) $/.test(lead) || namesCredential(key || flag);
}

/** A bare `key` is more often a table's or a map's. */
function namesCredential(name: string): boolean {
  return /session|^(?:pwd|sid)$/i.test(name) || (isSecretName(name) && !/^keys?$/i.test(name));
}

/** A copy of JSON data, with every string masked. */
export function maskData<Data>(data: Data, mask: typeof maskSecrets = maskSecrets): Data {
  const known = listKnownSecrets();
  return JSON.parse(JSON.stringify(data, (_, value) => (typeof value === "string" ? mask(value, known) : value)));
}

/** `maskKnownSecrets` for many texts: the environment is read only once. */
export function createMasker(): (text: string) => string {
  const known = listKnownSecrets();
  return (text) => maskKnownSecrets(text, known);
}
