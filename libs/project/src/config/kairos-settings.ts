import { homedir } from "node:os";
import { readSettingsFile } from "./settings-files.js";

export interface Setting<Value> {
  /** Null when no source holds a usable one. */
  value: Value | null;
  /** One line for each unusable value that was passed over, with its file and line. */
  notices: string[];
}

/** KAIROS's own settings. Each is read when asked for, from its sources in order, and the first usable value wins. */
export interface KairosSettings {
  /** Whether the project verifies features by hand. */
  manualQa(): Setting<boolean>;
  /** The folder for QA plans, inside the project. */
  qaDir(): Setting<string>;
  /** The standing answer to the question that ends a run. */
  cleanup(): Setting<"delete" | "keep" | "ask">;
  /** A command that contains `{files}`, or `off`. */
  testChanged(): Setting<string>;
  /** The model alias for an agent, by its full name, such as `pm-agent`. */
  model(agent: string): Setting<string>;
}

interface Candidate {
  text: string;
  place: string;
}

const CONFIG = ".kairos-cfg/config";
const CLEANUP = ["delete", "keep", "ask"] as const;
const MODELS = ["opus", "sonnet", "haiku", "fable"];

export function loadKairosSettings(root: string, home: string = homedir()): KairosSettings {
  const withFallbacks = (key: string): Candidate[] => [
    ...findKey(root, CONFIG, key),
    ...listLines(root, `.kairos-cfg/${key}`).slice(0, 1),
    ...listLines(root, `.kairos/.${key}`).slice(0, 1),
  ];
  const findModels = (agent: string): Candidate[] => [
    ...findKey(root, CONFIG, `model.${agent}`),
    ...findKey(root, ".kairos-cfg/models", agent),
    ...findKey(root, ".kairos/.models", agent),
    ...findKey(home, CONFIG, `model.${agent}`, "~/"),
    ...findKey(home, ".kairos-cfg/models", agent, "~/"),
  ];
  return {
    manualQa: () => choose(withFallbacks("manual-qa"), "yes or no", parseYesNo),
    qaDir: () => choose(withFallbacks("qa-dir"), "a folder inside the project", parseProjectFolder),
    cleanup: () =>
      choose(findKey(root, CONFIG, "cleanup"), "delete, keep or ask", (text) =>
        CLEANUP.find((each) => each === text.toLowerCase()),
      ),
    testChanged: () =>
      choose(findKey(root, CONFIG, "test-changed").slice(0, 1), "a command with {files}, or off", parseTestCommand),
    model: (agent) =>
      choose(findModels(agent), `one of ${MODELS.join(", ")}`, (text) => MODELS.find((m) => m === text.toLowerCase())),
  };
}

function choose<Value>(
  candidates: Candidate[],
  expected: string,
  parse: (text: string) => Value | undefined,
): Setting<Value> {
  const notices: string[] = [];
  for (const { text, place } of candidates) {
    const value = parse(text);
    if (value !== undefined) return { value, notices };
    notices.push(`${place}: ignored "${text}"; expected ${expected}.`);
  }
  return { value: null, notices };
}

function findKey(folder: string, file: string, key: string, prefix = ""): Candidate[] {
  return listLines(folder, file).flatMap(({ text, place }) => {
    const [name = "", ...rest] = text.split(":");
    if (name.trim().toLowerCase() !== key) return [];
    return [{ text: rest.join(":").trim(), place: prefix + place }];
  });
}

function listLines(folder: string, file: string): Candidate[] {
  const lines = (readSettingsFile(folder, file) ?? "").split("\n");
  return lines
    .map((line, index) => ({ text: line.trim(), place: `${file}:${index + 1}` }))
    .filter(({ text }) => text !== "" && !text.startsWith("#"));
}

function parseYesNo(text: string): boolean | undefined {
  const word = text.toLowerCase();
  return word === "yes" || word === "no" ? word === "yes" : undefined;
}

/** A relative path that leads neither out of the project nor into a hidden folder, such as git's. */
export function parseProjectFolder(text: string): string | undefined {
  const parts = text
    .trim()
    .split(/[\\/]/)
    .filter((part) => part !== "" && part !== ".");
  const isInside =
    !/^(?:[\\/~]|\w:)/.test(text.trim()) && parts.length > 0 && !parts.some((part) => part.startsWith("."));
  return isInside ? parts.join("/") : undefined;
}

function parseTestCommand(text: string): string | undefined {
  if (text.toLowerCase() === "off") return "off";
  return text.includes("{files}") ? text : undefined;
}
