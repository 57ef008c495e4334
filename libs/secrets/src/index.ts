export { isSecretName, learnSecret, learnSecrets } from "./known-secrets.js";
export { MASK, maskData, maskKnownSecrets, maskSecrets } from "./mask.js";
