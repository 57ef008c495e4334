import { existsSync } from "node:fs";

type Env = Record<string, string | undefined>;

/** A shorter value would match ordinary text. */
const MIN_LENGTH = 8;
const SECRET_WORD =
  /SECRET|TOKEN(?!IZ)|PASS(WORD|WD|PHRASE)|CREDENTIAL|(API|ACCESS|PRIVATE)KEY|(^|_)(KEYS?|PASS|AUTH|AUTHORIZATION|COOKIE|DSN|PAT|SALT)(_|$)|_PWD$/;
/** `TOKEN_URL` and `KEY_FILE` say where a secret is, and git's `GIT_CONFIG_KEY_0` names a setting. */
const ABOUT_A_SECRET =
  /_(FILE|PATH|DIR|SOCK|URL|URI|ENDPOINT|HOST|DOMAIN|NAME|USER|USERNAME|TYPE|MODE|METHOD|PROVIDER|FIELD|PREFIX)$|^GIT_CONFIG_KEY_/;
const URL_PASSWORD = /:\/\/[^\s/:@]*:([^\s/]+)@/;
const STOCK_WORDS = /^(postgres(ql)?|password|changeme|localhost|development|production|undefined|disabled|required)$/i;

const learnt = new Set<string>();

export function isSecretName(name: string): boolean {
  const words = name.replaceAll(/(?<=[a-z])(?=[A-Z])|[-.]/g, "_").toUpperCase();
  return /WEBHOOK_URL$/.test(words) || (SECRET_WORD.test(words) && !ABOUT_A_SECRET.test(words));
}

/** From now on, this process masks the value wherever it stands. */
export function learnSecret(value: string): void {
  if (!STOCK_WORDS.test(value)) for (const form of listForms(value)) learnt.add(form);
}

/** The same for the secret-looking ones among variables that are not in our own environment. */
export function learnSecrets(env: Env): void {
  for (const value of findSecrets(env)) learnSecret(value);
}

/** Longest first, so that no part of a longer one is left standing. */
export function listKnownSecrets(): string[] {
  return [...new Set([...learnt, ...findSecrets(process.env).flatMap(listForms)])].sort((a, b) => b.length - a.length);
}

function findSecrets(env: Env): string[] {
  const entries = Object.entries(env).filter((entry): entry is [string, string] => (entry[1] ?? "") !== "");
  // A local password that is also the project's or the user's name hides nothing, and masking it would garble paths.
  const isPublicWord = (value: string): boolean =>
    /^[a-z_-]+$/i.test(value) &&
    (STOCK_WORDS.test(value) ||
      process.cwd().split("/").includes(value) ||
      entries.some(([name, other]) =>
        other.includes("://")
          ? other.includes(`//${value}:`)
          : other === value && /(USER|NAME|DB|DATABASE)$/.test(name),
      ));
  return entries
    .flatMap(([name, value]) => [isSecretName(name) ? value : "", URL_PASSWORD.exec(value)?.[1] ?? ""])
    .filter((value) => value.length >= MIN_LENGTH && !isPublicWord(value) && !(value[0] === "/" && existsSync(value)));
}

/** As programs print it: quoted, encoded, or a line at a time. */
function listForms(value: string): string[] {
  if (value.length < MIN_LENGTH) return [];
  const forms = [
    value,
    JSON.stringify(value).slice(1, -1),
    encodeURIComponent(Buffer.from(value).toString()),
    value.replaceAll(/%([0-7][\da-f])/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16))),
    value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;"),
    Buffer.from(value).toString("base64").replace(/=+$/, ""),
    ...value.split(/\r?\n/).filter((line) => /^[\w+/=-]{16,}$/.test(line)),
  ];
  return forms.filter((form) => form.length >= MIN_LENGTH);
}
