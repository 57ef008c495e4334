// A prefix often comes from the environment or a configuration file. The repository's own copies say what it is.
import { once } from "./once.js";
import type { Sources } from "./sources.js";

/** The path that a setting has as the repository stands. Undefined unless all files that give it agree. */
export type PathSettings = (key: string) => string | undefined;

const ENV_FILE = /(^|\/)(\.env(\.[\w.-]+)?|[\w.-]+\.env|env[.-](example|sample)[\w-]*)$/;
const CONFIG_FILE =
  /(^|\/)(conf(ig)?s?\/[\w.-]+|(config|settings|app)[\w.-]*)\.(ya?ml|toml|json)(\.(example|sample))?$/;
/** No other setting is looked at, so no secret is. */
const NAMES_A_PATH = /prefix|version|(base|root|context|api)_?(path|url|uri)|(^|_)base$/i;
const ENTRY = /^[\t \uFEFF]*(?:export +)?["']?([\w.-]+)["']?[\t ]*([:=])[\t ]*(.*?),?(?:[\t ]+#.*)?[\t ]*\r?$/gm;
const PATH = /^(["']?)([\w./-]*)\1$/;

export function readPathSettings({ projectFiles, read }: Sources): PathSettings {
  const listEntries = once(() =>
    projectFiles
      .filter((file) => ENV_FILE.test(file) || CONFIG_FILE.test(file))
      .flatMap((file) => [...read(file).matchAll(ENTRY)])
      // In YAML, a key without a value opens a section.
      .filter(([, key = "", sign, value]) => NAMES_A_PATH.test(key) && (sign === "=" || value !== "")),
  );
  return (key) => {
    const entries = NAMES_A_PATH.test(key) ? listEntries().filter(([, name]) => name === key) : [];
    const [path, ...others] = new Set(entries.map(([, , , value = ""]) => PATH.exec(value)?.[2]));
    return others.length === 0 ? path : undefined;
  };
}
