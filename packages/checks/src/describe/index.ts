export { describeOpenApi, isOpenApi } from "./describe-openapi.js";
export { describeProject } from "./describe-project.js";
