// The renderers are entries of their own, so that a run loads them only when it needs them.
export { createSection, groupPhases, type Phase, type Report, type Row, reportSchema, type Tone } from "./report.js";
