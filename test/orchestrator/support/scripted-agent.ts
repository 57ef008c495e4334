// Stands in for a model: a shell script, since Node would take ten times as long to start. It plays the first turn
// whose `on` fits the dispatch lines and the prompt.
import { dirname, join } from "node:path";
import { readFile, writeFiles } from "../../support/project.js";

const quote = (text) => `'${String(text).replaceAll("'", "'\\''")}'`;

export function writeAgent(stage, turns) {
  const script = `prompt=$(cat)
break='
'
lines=$break\${prompt%%$break$break*}$break
has() { case $1 in *"$2"*) ;; *) return 1 ;; esac; }
finish() { echo '{"type":"usage","inputTokens":100,"outputTokens":10,"costUsd":0.25}'; }
printf '%s\\n' "$prompt" > ${quote(stage)}/prompt-$$
echo prompt-$$ >> ${quote(stage)}/calls
${turns.map((turn) => writeTurn(stage, turn)).join("\n")}
echo "The script has no turn for $lines" >&2
exit 1
`;
  writeFiles(stage, { "agent.sh": script });
}

/** Each call's dispatch lines, and its prompt. */
export function readCalls(stage) {
  const names = readFile(stage, "calls").split("\n").filter(Boolean);
  return names.map((name) => {
    const prompt = readFile(stage, name);
    const lines = prompt.split("\n\n", 1)[0].split("\n");
    return { ...Object.fromEntries(lines.map((line) => line.split(/: (.*)/, 2))), prompt };
  });
}

/** `waitsFor` is a shell line. With `hangsUnless`, its report is written, and the call goes on until it is ended. */
function writeTurn(stage, { on, files = {}, output, waitsFor, hangsUnless }) {
  const conditions = Object.entries(on).map(([key, value]) =>
    key === "says" ? `has "$prompt" ${quote(value)}` : `has "$lines" ${quote(`\n${key}: ${value}\n`)}`,
  );
  const folders = [...new Set(Object.keys(files).map((path) => quote(dirname(path))))];
  const steps = [
    ...(waitsFor ? [`until ${waitsFor}; do sleep 0.05; done`] : []),
    ...folders.map((folder) => `[ -d ${folder} ] || mkdir -p ${folder}`),
    ...Object.entries(files).map(([path, text]) => `printf %s ${quote(text)} > ${quote(path)}`),
    ...(output ? [`printf %s ${quote(output)} > "$GATEWRIGHT_OUTPUT"`] : []),
    "finish",
    ...(hangsUnless ? [`[ -e ${quote(join(stage, hangsUnless))} ] || exec sleep 3600`] : []),
  ];
  return `if ${conditions.join(" && ")}; then\n${steps.join("\n")}\nexit 0\nfi`;
}
