import type { Member } from "../interpreter/code.js";
import { type Call, constant, type Foreign, foreign, textsOf, unite, type Value } from "../interpreter/values.js";
import type { PathSettings } from "../path-settings.js";
import { readTag } from "./shapes.js";

const NAME_TAGS = ["env", "envconfig", "mapstructure", "koanf", "yaml", "toml"];
const DEFAULT_TAGS = ["default", "envDefault", "env-default"];

/** A field of a struct that a library fills from the environment or a file. */
export function readFieldSetting(settings: PathSettings, field: Member): Value | undefined {
  if (field.tag === undefined || field.type?.kind !== "name" || field.type.name !== "string") return undefined;
  const [text] = [
    ...NAME_TAGS.flatMap((tag) => settings(readTag(field, tag)[0] ?? "") ?? []),
    ...DEFAULT_TAGS.flatMap((tag) => readTag(field, tag).filter((value) => value.startsWith("/"))),
  ];
  return text === undefined ? undefined : constant(text);
}

export function callSetting(settings: PathSettings, { name }: Foreign, { args }: Call): Value | undefined {
  if (name !== "os.Getenv" && name !== "github.com/spf13/viper.GetString") return undefined;
  const text = settings(textsOf(args[0]).join().replace(/.*\./, ""));
  return text === undefined ? undefined : unite([constant(text), foreign(`${name}()`)]);
}
