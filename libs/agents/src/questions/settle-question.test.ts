import { join } from "node:path";
import { expect, test } from "vitest";
import { createFolder } from "../../../../test/support/project.js";
import { runLoop } from "../loop/run-loop.js";

const OPTIONS = [
  { id: "accept", description: "Take it" },
  { id: "change", description: "Say how", input: { label: "instruction" } },
  { id: "not-now", description: "Later", transient: true },
];

/** Asks one question for each id, in order. `not-now` ends it. */
function askAll(root, ids, controls) {
  const decide = ({ answers, findAnswer }) => {
    const index = ids.findIndex((_, place) => !findAnswer(`q${place}`));
    if (index === -1 || answers.at(-1)?.option === "not-now")
      return { type: "finish", value: answers.map(({ option }) => option) };
    return { type: "ask", question: { id: ids[index], key: `q${index}`, text: `Number ${index}?`, options: OPTIONS } };
  };
  return runLoop({ root, folder: join(root, "run"), host: true, decide, controls });
}

// The command dies before it has shown its outcome.
const neverReported = () => {};

test("an answer is used once, and the same flag answers the next such question in the next command", async () => {
  const root = createFolder();
  const controls = { answers: ["row=accept", "never-asked=x"] };
  expect((await askAll(root, ["row", "row"], controls)).document).toMatchObject({ id: "row", text: "Number 1?" });
  expect((await askAll(root, ["row", "row"], controls)).value).toEqual(["accept", "accept"]);
});

test("repeating a killed command does not spend its answer again, but spends one that was added", async () => {
  const root = createFolder();
  const ids = ["row", "row", "row"];
  for (const _ of [1, 2]) {
    const { document } = await askAll(root, ids, { answers: ["row=accept"], afterReport: neverReported });
    expect(document.text).toBe("Number 1?");
  }
  expect((await askAll(root, ids, { answers: ["row=accept", "row=accept"] })).document.text).toBe("Number 2?");
});

test("a transient answer holds for a repeat of its command, and for no other", async () => {
  const root = createFolder();
  await askAll(root, ["row"], { answers: ["row=not-now"], afterReport: neverReported });
  expect((await askAll(root, ["row"], { answers: ["row=not-now"], afterReport: neverReported })).value).toEqual([
    "not-now",
  ]);
  expect((await askAll(root, ["row"], {})).status).toBe("question");
  expect((await askAll(root, ["row"], { answers: ["row=accept"] })).value).toEqual(["accept"]);
});

test("answers find their questions in any order, letter case and spacing, and text stays as typed", async () => {
  const answers = ['x2 = Change: use a=b: "c"\nand d', "X1=ACCEPT"];
  const { history } = await askAll(createFolder(), ["X1", "X2"], { answers });
  expect(history.answers).toEqual([
    { id: "X1", key: "q0", option: "accept" },
    { id: "X2", key: "q1", option: "change", text: 'use a=b: "c"\nand d' },
  ]);
});

test.each([
  ["row=acept", "there is no such option"],
  ["row=change", "needs text"],
  ["row=accept: gladly", "takes no text"],
  ["accept", "Cannot read the answer"],
])("%s is refused, and the question stays open", async (typed, cause) => {
  const root = createFolder();
  await expect(askAll(root, ["row"], { answers: [typed] })).rejects.toThrow(cause);
  expect((await askAll(root, ["row"], {})).status).toBe("question");
});

test.each([
  ["given ahead", [["gate=accept"]], []],
  ["given once the question was printed", [[], ["gate=accept"]], ["C1"]],
])("an answer that is %s covers only what was shown", async (_, commands, covers) => {
  const root = createFolder();
  const options = [{ ...OPTIONS[0], covers: ["C1"], coversOnlyShown: true }];
  const decide = ({ findAnswer }) =>
    findAnswer("q")
      ? { type: "finish", value: findAnswer("q").covers }
      : { type: "ask", question: { id: "gate", key: "q", text: "", options } };
  let result: unknown;
  for (const answers of commands)
    result = await runLoop({ root, folder: join(root, "run"), host: true, decide, controls: { answers } });
  expect(result).toMatchObject({ value: covers });
});

test("a person is asked only what the flags leave open, and may decline", async () => {
  const asked = [];
  const ask = async ({ id }) => (asked.push(id) === 1 ? { option: "accept" } : undefined);
  const { document } = await askAll(createFolder(), ["a", "b", "c"], { answers: ["a=accept"], ask });
  expect(asked).toEqual(["b", "c"]);
  expect(document.id).toBe("c");
});
