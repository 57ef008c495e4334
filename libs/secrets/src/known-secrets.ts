import { existsSync } from "node:fs";

type Env = Record<string, string | undefined>;

export interface KnownSecrets {
  /** Masked wherever they stand. Longest first, so that no part of a longer one is left standing. */
  distinct: string[];
  /** Short, or ordinary words: masked only where they stand as a credential. */
  common: CommonSecret[];
}

export interface CommonSecret {
  value: string;
  /** Of a variable, which may only look secret, as `AUTH_ENABLED` does. Its value is masked only after this name. */
  name?: string;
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
  /_(FILE|PATH|DIR|SOCK|URL|URI|ENDPOINT|HOST|DOMAIN|NAME|USER|USERNAME|TYPE|MODE|METHOD|PROVIDER|FIELD|PREFIX)$|^GIT_CONFIG_KEY_/;
/** In a URL, where a port is none, in Go's MySQL address, and in a list of settings. */
const ADDRESS_PASSWORDS = [
  /:\/\/[^\s/:@]*:(?!\d+[/?#])([^\s/]+|[^\s@]+)@/,
  /^[^\s/:@]+:(\S+)@(?:tcp|unix)\(/,
  /[?&; ](?:password|pwd)='?([^\s&;']+)/i,
];
const STOCK_WORDS = /^(postgres(ql)?|password|changeme|localhost|development|production|undefined|disabled|required)$/i;

const FLAG = /^(true|false|yes|no|on|off|none|null|[01])$/i;

const learnt = new Map<string, Secret>();

export function isSecretName(name: string): boolean {
  const words = name.replaceAll(/(?<=[a-z])(?=[A-Z])|[-.]/g, "_").toUpperCase();
  return /WEBHOOK_URL$/.test(words) || (SECRET_WORD.test(words) && !ABOUT_A_SECRET.test(words));
}

/** From now on, this process masks the credential. A plain word may also be an error code, or a field's name. */
export function learnSecret(value: string): void {
  learn({ value, isCommon: value.length < MIN_LENGTH || STOCK_WORDS.test(value) || /^[a-z_]+$/.test(value) });
}

/** The same for the secret-looking ones among variables that are not in our own environment. */
export function learnSecrets(env: Env): void {
  for (const secret of findSecrets(env)) learn(secret);
}

export function listKnownSecrets(): KnownSecrets {
  const secrets = [...learnt.values(), ...findSecrets(process.env)];
  const distinct = secrets.flatMap(({ value, isCommon }) => (isCommon ? [] : listForms(value)));
  const common = secrets.flatMap(({ value, name, isCommon }) =>
    isCommon ? [...new Set(spell(value))].map((form) => ({ value: form, name })) : [],
  );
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
    /^[a-z_-]+$/i.test(value) &&
    (STOCK_WORDS.test(value) ||
      process.cwd().split("/").includes(value) ||
      entries.some(([name, other]) =>
        other.includes("://")
          ? other.includes(`//${value}:`)
          : other === value && /(USER|NAME|DB|DATABASE)$/.test(name),
      ));
  return entries
    .flatMap(([name, value]): CommonSecret[] => [
      ...(isSecretName(name) && !FLAG.test(value) && !(value[0] === "/" && existsSync(value)) ? [{ value, name }] : []),
      ...ADDRESS_PASSWORDS.flatMap((pattern) => pattern.exec(value)?.slice(1) ?? []).map((value) => ({ value })),
    ])
    .map((secret) => ({ ...secret, isCommon: secret.value.length < MIN_LENGTH || isPublicWord(secret.value) }));
}

/** As programs print it: quoted or encoded. */
function spell(value: string): string[] {
  return [
    value,
    JSON.stringify(value).slice(1, -1),
    encodeURIComponent(Buffer.from(value).toString()),
    value.replaceAll(/%([0-7][\da-f])/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16))),
    value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll('"', "&quot;"),
  ];
}

/** Also in base64, or a line at a time. */
function listForms(value: string): string[] {
  const forms = [
    ...spell(value),
    Buffer.from(value).toString("base64").replace(/=+$/, ""),
    ...value.split(/\r?\n/).filter((line) => /^[\w+/=-]{16,}$/.test(line)),
  ];
  return forms.filter((form) => form.length >= MIN_LENGTH);
}
