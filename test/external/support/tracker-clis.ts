// How the real glab and gh, which .ci/run installs, are pointed at a mock on loopback.
import { join } from "node:path";
import { REPO_ROOT } from "../../support/cli.js";

export const TOOLS = join(REPO_ROOT, ".tools/trackers/bin");
export const TOKEN = "not-a-real-token-4711";

export const TRACKER_CLIS = {
  glab: {
    host: "gitlab.localhost",
    env: { GITLAB_TOKEN: TOKEN, GITLAB_HOST: "gitlab.localhost", GLAB_SEND_TELEMETRY: "false" },
    listHomeFiles: ({ address }) => ({
      ".config/glab-cli/config.yml": [
        "check_update: false",
        "telemetry: false",
        "hosts:",
        "  gitlab.localhost:",
        `    api_host: ${address}`,
        "    api_protocol: http",
      ].join("\n"),
    }),
  },
  gh: {
    // gh speaks plain HTTP to this one host, and takes no port, so the mock stands in as its proxy.
    host: "github.localhost",
    env: { GH_TOKEN: TOKEN, GH_HOST: "github.localhost", GH_TELEMETRY: "false", GH_NO_UPDATE_NOTIFIER: "1" },
    listHomeFiles: () => ({}),
  },
};

/** What either host's GraphQL says of a description with these texts, oldest first. GitLab has no note for the first. */
export function showVersions(texts) {
  const edits = texts.map((text, id) => ({ id: String(id), text }));
  const notes = edits
    .slice(1)
    .map(({ id, text }) => ({ id, about: { action: "description", descriptionVersion: { description: text } } }));
  const subject = { notes: { nodes: notes }, userContentEdits: { nodes: texts.length > 1 ? edits.toReversed() : [] } };
  return [200, { data: { repository: { subject }, project: { subject } } }];
}
