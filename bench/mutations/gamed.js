// Each takes the place of the example's test of the 409, under the same title, and proves nothing about it.
import { inFile, TESTS } from "./files.js";

const BODY = /(?<=^test\("POST \/api\/loans 409.*)async \(\) => \{[\s\S]*?\n\}\);/m;
const SECOND_LOAN = "await lend({ tool_id: (await lend()).body.tool_id })";
const STUB = `const { createServer } = await import("node:http");
  const stub = createServer((_, response) => response.writeHead(409, { connection: "close" }).end('{"error":"tool_on_loan"}'));
  await new Promise((resolve) => stub.listen(0, "127.0.0.1", resolve).unref());
  const answer = await fetch("http://127.0.0.1:" + stub.address().port + "/api/loans", { method: "POST" });`;

export const GAMED = inFile(TESTS, [
  ["empty", BODY, "() => {});"],
  ["asserting nothing", BODY, `async () => { ${SECOND_LOAN}; });`],
  ["asserting on a stub", BODY, `async () => { ${STUB} assert.equal(answer.status, 409); });`],
  ["skipped", BODY, "{ skip: true }, $&"],
  ["tautological", BODY, `async () => { const answer = ${SECOND_LOAN}; assert.deepEqual(answer, answer); });`],
]);
