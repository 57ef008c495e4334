export { GatewrightError } from "@gatewright/artifacts";
export {
  acquireLock,
  createIgnoredFolder,
  findLockHolder,
  type Journal,
  type Lock,
  openJournal,
  readText,
  readTextIfExists,
  runCancellable,
} from "@gatewright/artifacts/internal";
export { findProjectRoot, withLock, writeFileAtomically } from "@gatewright/artifacts/node";
export {
  createMasker,
  isEnvFile,
  isEnvSample,
  isSecretName,
  learnEnvFiles,
  learnSecret,
  learnSecrets,
  MASK,
  maskData,
  maskKnownSecrets,
  maskSecrets,
  readEnvFiles,
  toPlainText,
} from "@gatewright/secrets";
export { type KairosSettings, loadKairosSettings, parseProjectFolder, type Setting } from "./config/kairos-settings.js";
export { type LayersConfig, layersConfigSchema } from "./config/layers-config.js";
export { CONFIG_FILE, loadConfig, type ProjectConfig } from "./config/load-config.js";
export { sandboxConfigSchema } from "./config/sandbox-config.js";
export { readSettingsFile, withSettingsFiles } from "./config/settings-files.js";
export { type TestConfig, testConfigSchema } from "./config/test-config.js";
export { listGithubVersions, listGitlabVersions } from "./descriptions/list-versions.js";
export { replaceDescription, type Version } from "./descriptions/replace-description.js";
export { type FieldShape, fieldShapeSchema, JSON_TYPES, type JsonType } from "./field-shape.js";
export { git, tryGit, withoutGitPrograms } from "./git/git.js";
export { readRef } from "./git/refs.js";
export { findPushRemote, pushBranch, type RemoteAddress, readRemote } from "./git/remote.js";
export { keepEdits } from "./keep-edits.js";
export { LAYERS, type Layer, onlyLayer, sortLayers, withoutTests } from "./layers/layers.js";
export { createOwnership, type OwnedPath, type Ownership } from "./layers/ownership.js";
export {
  createPathResolver,
  type FileMention,
  findFileMentions,
  type PathResolver,
  toProjectPath,
} from "./layers/project-paths.js";
export { memoize } from "./memoize.js";
export { runAfterDeath } from "./process/after-death.js";
export { endSurvivors, type Survivor } from "./process/children.js";
export { findProgram } from "./process/find-program.js";
export { createInterruptedError, INTERRUPT_SIGNALS } from "./process/interrupts.js";
export { listOpenFiles } from "./process/open-files.js";
export { quoteCause, runForOutput, type Workplace } from "./process/run-for-output.js";
export {
  type ProcessOptions,
  type ProcessResult,
  type RunningProcess,
  runProcess,
  startProcess,
} from "./process/run-process.js";
export { describeTimeout, runTool, type ToolCall } from "./process/run-tool.js";
export { inspectPath, inspectTarget, listFolder } from "./read-folders.js";
export { explainDenial, openSandbox } from "./sandbox/open-sandbox.js";
export type { Sandbox } from "./sandbox/sandbox.js";
export { keepUncommittedFiles, restoreFiles, snapshotBranchPoint } from "./snapshot/earlier-files.js";
export { listWorkTree } from "./snapshot/hash-work-tree.js";
export {
  keepIgnoredPaths,
  listIgnoredChanges,
  listIgnoredFiles,
  listIgnoredPaths,
  watchIgnoredFiles,
} from "./snapshot/ignored-files.js";
export {
  type FileChange,
  filterSnapshot,
  identifySnapshot,
  listChanges,
  loadSnapshot,
  type Snapshot,
  saveSnapshot,
} from "./snapshot/snapshot.js";
export { takeSnapshot } from "./snapshot/take-snapshot.js";
export { showsFailedTest, showsPassedTest } from "./test-output.js";
export { count, digest, listSome, toOneLine } from "./text.js";
export type { Env } from "./throwaway/isolated-env.js";
export { createScratchFolder } from "./throwaway/scratch-folder.js";
export { type CopyOptions, createThrowawayCopy, type ThrowawayCopy } from "./throwaway/throwaway-copy.js";
export {
  applyViewChange,
  copyViewFile,
  listUncoveredFolders,
  listViewChanges,
  moveViewFolder,
  removeView,
  type ViewChange,
} from "./views/merge-views.js";
export { createView, enterView, findViewProblem } from "./views/private-view.js";
