import { expect, it } from "vitest";
import { createFolder, createRepo, git } from "../../../../test/support/project.js";
import { openIssue } from "./open-issue.js";

it.each([
  ["https://code.example/team/sub/rooms/-/issues/7", "gitlab", "team/sub/rooms", "7"],
  ["https://code.example/team/rooms/-/work_items/7?a=b", "gitlab", "team/rooms", "7"],
  ["https://gitlab.example/team/rooms/issues/7", "gitlab", "team/rooms", "7"],
  ["https://github.example/team/gitlab-tools/issues/7", "github", "team/gitlab-tools", "7"],
  ["https://bitbucket.org/team/rooms/issues/7/double-booking", "bitbucket", "team/rooms", "7"],
  ["room-7", "jira", undefined, "ROOM-7"],
])("takes %s for an issue in %s", async (ref, name, repository, id) => {
  expect(await openIssue(ref, createFolder())).toMatchObject({ tracker: { name }, call: { repository, id } });
});

it.each([
  ["https://github.example/team/rooms.git", "", "github.example"],
  ["https://code.example/team/rooms.git", "use: github", "code.example"],
  ["ssh://git@ssh.github.com:443/team/rooms.git", "", "github.com"],
  ["https://gitlab.example/team/rooms.git", "repository: team/issues", "gitlab.example"],
  ["https://gitlab.example/team/rooms.git", "use: github, repository: team/issues", undefined],
])("with the origin %s and {%s}, #7 is at %s", async (origin, settings, host) => {
  const root = createRepo({ "gatewright.yaml": `tracker: {${settings}}` });
  git(root, "remote", "add", "origin", origin);
  expect((await openIssue("#7", root)).call.host).toBe(host);
});
