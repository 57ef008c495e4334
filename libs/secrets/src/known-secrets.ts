import { existsSync } from "node:fs";
import { isOrdinaryText } from "./ordinary-text.js";

type Env = Record<string, string | undefined>;

export interface KnownSecrets {
  /** Masked wherever they stand. Longest first, so that no part of a longer one is left standing. */
  distinct: string[];
  /** Short, or ordinary words: masked where they stand as a credential. */
  common: CommonSecret[];
}

export interface CommonSecret {
  value: string;
  /** Of a variable, which may only look secret, as `AUTH_ENABLED` does. Only after this name is it a credential. */
  name?: string;
  /** No ordinary text looks like it, so it is also masked wherever it stands as a word. */
  isTelling: boolean;
}

interface Secret extends CommonSecret {
  isCommon: boolean;
}

/** A shorter value would match ordinary text. */
const MIN_LENGTH = 8;
const SECRET_WORD =
  /SECRET|TOKEN(?!IZ)|PASS(WORD|WD|PHRASE)|CREDENTIAL|(API|ACCESS|PRIVATE)KEY|(^|_)(KEYS?|PASS|AUTH|AUTHORIZATION|COOKIE|DSN|PAT|SALT)(_|$)|_PWD$/;
/** `TOKEN_URL` and `KEY_FILE` say where a secret is, and git's `GIT_CONFIG_KEY_0` names a setting. */
const ABOUT_A_SECRET =
  /_(FILE|PATH|DIR|SOCK|URL|URI|ENDPOINT|HOST|DOMAIN|NAME|USER|USERNAME|TYPE|MODE|METHOD|PROVIDER|FIELD|PREFIX)$|^GIT_CONFIG_KEY_|(SORT|PARTITION|CACHE|ROUTING|PROJECT|ISSUE)_KEY$/;
/** In a URL, where a port is none, in Go's MySQL address, and in a list of settings. */
const ADDRESS_PASSWORDS = [
  /:\/\/[^\s/:@]*:(?!\d+[/?#])([^\s/]+|[^\s@]+)@/,
  /^[^\s/:@]+:(\S+)@(?:tcp|unix)\(/,
  /[?&; ](?:password|pwd)='?([^\s&;']+)/i,
];
const STOCK_WORDS =
  /^(postgres(ql)?|password|changeme|localhost|database|frontend|development|production|undefined|disabled|required)$/i;
/** As in `TOKEN_KEY=access_token`: what a credential is called in a body, a header or a browser's storage. */
const CREDENTIAL_NAME =
  /^(authorization|(x-)?(access|refresh|auth|id|jwt|session|[cx]srf|api|user)[-_]?(token|key|id))$/i;
/** Names that hold a setting more often than a secret. Only the value tells: `AUTH_HEADER` may be either. */
const SETTING_NAME =
  /_(HEADER|TABLE|COLUMN|COLLECTION|MODEL|ISSUER|AUDIENCE|SCOPES?|STRATEGY|TTL|AGE|LIFETIME|TIMEOUT|MS|SECONDS)$|_EXPIR|(INDEX|PREFIX|STORAGE)_KEY$/;
const ORIGIN = /^https?:\/\/[\w.-]+(:\d+)?/;

const FLAG = /^(true|false|yes|no|on|off|none|null|[01])$/i;

const learnt = new Map<string, Secret>();

export function isSecretName(name: string): boolean {
  const words = name.replaceAll(/(?<=[a-z])(?=[A-Z])|[-.]/g, "_").toUpperCase();
  return /WEBHOOK_URL$/.test(words) || (SECRET_WORD.test(words) && !ABOUT_A_SECRET.test(words));
}

/** From now on, this process masks the credential. A plain word may also be an error code, or a field's name. */
export function learnSecret(value: string): void {
  const isCommon = value.length < MIN_LENGTH || STOCK_WORDS.test(value) || /^[a-z_]+$/.test(value);
  learn({ value, isCommon, isTelling: !isOrdinaryText(value) });
  // An app may name the password that a Basic header holds.
  const password = /^[!-9;-~]*:([ -~]+)$/.exec(Buffer.from(value, "base64").toString())?.[1];
  if (password !== undefined) learnSecret(password);
}

/** The same for the secret-looking ones among variables that are not in our own environment. */
export function learnSecrets(env: Env): void {
  for (const secret of findSecrets(env)) learn(secret);
}

export function listKnownSecrets(): KnownSecrets {
  const secrets = [...learnt.values(), ...findSecrets(process.env)];
  const distinct = secrets.flatMap(({ value, isCommon }) => (isCommon ? [] : listForms(value)));
  const common = secrets.filter(({ isCommon }) => isCommon);
  return {
    distinct: [...new Set(distinct)].sort((a, b) => b.length - a.length),
    common: common.sort((a, b) => b.value.length - a.value.length),
  };
}

function learn(secret: Secret): void {
  if (secret.value !== "") learnt.set(JSON.stringify(secret), secret);
}

function findSecrets(env: Env): Secret[] {
  const entries = Object.entries(env).filter((entry): entry is [string, string] => (entry[1] ?? "") !== "");
  // A local password that is also the project's or the user's name would garble paths, if it were masked everywhere.
  const isPublicWord = (value: string): boolean =>
    (value.length < MIN_LENGTH || /^[a-z_-]+$/i.test(value)) &&
    (STOCK_WORDS.test(value) ||
      CREDENTIAL_NAME.test(value) ||
      (value.length < MIN_LENGTH ? process.cwd().split("/") : process.cwd()).includes(value) ||
      entries.some(([name, other]) =>
        other.includes("://")
          ? other.includes(`//${value}:`) || other.split("?")[0]?.endsWith(`/${value}`)
          : other === value && /(USER|NAME|DB|DATABASE)$/.test(name),
      ));
  return entries
    .flatMap(([name, value]): { value: string; name?: string }[] => [
      ...(isSecretName(name) && !FLAG.test(value) && !(value[0] === "/" && existsSync(value)) ? [{ value, name }] : []),
      ...ADDRESS_PASSWORDS.flatMap((pattern) => pattern.exec(value)?.slice(1) ?? []).map((value) => ({ value })),
    ])
    .flatMap((secret) => [...new Set([secret.value, decode(secret.value)])].map((value) => ({ ...secret, value })))
    .map((secret) => {
      const isPublic = isPublicWord(secret.value) || isSetting(secret);
      const isCommon = isPublic || secret.value.length < MIN_LENGTH;
      return { ...secret, isCommon, isTelling: !isPublic && !isOrdinaryText(secret.value) };
    });
}

/** As in `AUTH_GUARD=customer`: the name only touches on secrets, and the value is a plain word or a route. */
function isSetting({ name = "", value }: { name?: string; value: string }): boolean {
  if (name === "") return false;
  // A route, or the address of one. Its parts are in lower case, as those of base64 are not.
  const route = value.replace(ORIGIN, "/");
  if (/^\/[a-z\d/_-]*$/.test(route) && route.split("/").every(isOrdinaryText)) return true;
  if (SETTING_NAME.test(name)) return !value.includes(" ") && isOrdinaryText(value);
  const rest = name.replaceAll(/(AUTH|COOKIE)_/g, "");
  return rest !== name && !isSecretName(rest) && /^[a-z_-]+$/.test(value) && isOrdinaryText(value);
}

/** A password in a URL is encoded there, and plain in a driver's message. */
function decode(value: string): string {
  return value.replaceAll(/%([0-7][\da-f])/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** Also in base64, or a line at a time. */
function listForms(value: string): string[] {
  const lines = value.split(/\r?\n/).filter((line) => /^[\w+/=-]{16,}$/.test(line));
  const bytes = Buffer.from(value);
  // After a user's name, the value may begin anywhere in one of base64's groups of three bytes.
  const within = [0, 1, 2].map((skipped) =>
    bytes.subarray(skipped, bytes.length - ((bytes.length - skipped) % 3)).toString("base64"),
  );
  const forms = [value, bytes.toString("base64").replace(/=+$/, ""), ...within, ...lines];
  return forms.filter((form) => form.length >= MIN_LENGTH);
}
