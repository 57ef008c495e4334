import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { GIT_ENV, REPO_ROOT } from "../../support/cli.js";
import { createFolder } from "../../support/project.js";

const MODULES = `${REPO_ROOT}.tools/agent-clis/node_modules`;
/** Keeps only the two variables that the ACP adapter sets. */
const EMPTY_ENVIRONMENT =
  'exec env -i OPENCODE_PERMISSION="$OPENCODE_PERMISSION" OPENCODE_CONFIG_CONTENT="$OPENCODE_CONFIG_CONTENT" "$@"';
const FAKE_KEY = "not-a-real-key";

/** For each real client: how to point it at a server, and the tool calls by which a model makes it act. */
export const CLIENTS = {
  claude: {
    // Without install scripts, the package's own bin is a stub.
    program: `${MODULES}/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`,
    model: "claude-sonnet-4-5",
    connect: (url, { retries }) => ({
      env: {
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: FAKE_KEY,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
        DISABLE_AUTOUPDATER: "1",
        DISABLE_TELEMETRY: "1",
        ...(retries ? {} : { CLAUDE_CODE_MAX_RETRIES: "0" }),
      },
    }),
    run: (command) => ["Bash", { command }],
    write: (path, content) => ["Write", { file_path: path, content }],
  },
  codex: {
    program: `${MODULES}/.bin/codex`,
    // Its default model is offered other tools.
    model: "mock-model",
    connect: (url, { retries }) => ({
      env: { MOCK_API_KEY: FAKE_KEY },
      files: { ".codex/config.toml": configureCodex(url, retries) },
    }),
    run: (cmd) => ["exec_command", { cmd, yield_time_ms: 30_000 }],
    write: (path, content) =>
      CLIENTS.codex.run(`mkdir -p ${quote(dirname(path))} && printf %s ${quote(content)} > ${quote(path)}`),
  },
  gemini: {
    program: `${MODULES}/.bin/gemini`,
    acp: ["--acp"],
    model: "gemini-2.5-pro",
    connect: (url, { retries }) => ({
      env: { GEMINI_API_KEY: FAKE_KEY, GOOGLE_GEMINI_BASE_URL: url },
      files: {
        ".gemini/settings.json": JSON.stringify({
          security: { auth: { selectedType: "gemini-api-key" } },
          general: { enableAutoUpdate: false, ...(retries ? {} : { maxAttempts: 1 }) },
          privacy: { usageStatisticsEnabled: false },
          telemetry: { enabled: false },
        }),
      },
    }),
    run: (command) => ["run_shell_command", { command }],
    write: (path, content) => ["write_file", { file_path: path, content }],
  },
  opencode: {
    program: `${MODULES}/opencode-${process.platform}-${process.arch}/bin/opencode`,
    acp: ["acp", "--pure"],
    model: "anthropic/claude-sonnet-4-5",
    connect: (url) => ({
      env: Object.fromEntries(
        ["AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"].map((name) => [
          `OPENCODE_DISABLE_${name}`,
          "1",
        ]),
      ),
      files: {
        ".config/opencode/opencode.json": JSON.stringify({
          share: "disabled",
          enabled_providers: ["anthropic"],
          // It would ask the model for a title, in a conversation of its own.
          agent: { title: { disable: true } },
          provider: { anthropic: { options: { baseURL: `${url}/v1`, apiKey: FAKE_KEY } } },
        }),
      },
    }),
    run: (command) => ["bash", { command, description: "A step" }],
    write: (path, content) => ["write", { filePath: path, content }],
  },
};

/**
 * The `agent` section of gatewright.yaml for a real client that talks to `url`. The client gets an emptied environment,
 * a throwaway home folder and a fake key. `retries` leaves its own slow retries on.
 */
export function configureClient(name, url, { retries = false } = {}) {
  const { program, acp, model, connect } = CLIENTS[name];
  if (!existsSync(program)) throw new Error(`${program} is missing. Run: node scripts/install-agent-clis.js`);
  const { env, files } = connect(url, { retries });
  const variables = {
    ...GIT_ENV,
    ...env,
    HOME: createFolder(files),
    PATH: `${dirname(process.execPath)}:/usr/local/bin:/usr/bin:/bin`,
    // Whatever else the client might call ends at the same server.
    HTTPS_PROXY: url,
    NO_PROXY: "127.0.0.1",
  };
  const assignments = Object.entries(variables).map(([key, value]) => `${key}=${value}`);
  if (acp)
    return { use: "acp", model, command: ["sh", "-c", EMPTY_ENVIRONMENT, "sh", ...assignments, program, ...acp] };
  return { use: name, model, command: ["env", "-i", ...assignments, program] };
}

function configureCodex(url, retries) {
  return `
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = { plugins = false, apps = false }
# The projects of these tests lie in /tmp, which is otherwise writable as a whole.
sandbox_workspace_write.exclude_slash_tmp = true

[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_API_KEY"
wire_api = "responses"
${retries ? "" : "request_max_retries = 0\nstream_max_retries = 0"}
`;
}

function quote(text) {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
