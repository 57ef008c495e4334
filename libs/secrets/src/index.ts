export { isEnvFile, isEnvSample, learnEnvFiles, readEnvFiles } from "./env-files.js";
export { isSecretName, learnSecret, learnSecrets } from "./known-secrets.js";
export { createMasker, MASK, maskData, maskKnownSecrets, maskSecrets } from "./mask.js";
export { CONTROL, toPlainText } from "./plain-text.js";
