import { expect, test } from "vitest";
import { endpoint, runCheck } from "../test-support/run-check.js";
import { frontendCheck } from "./index.js";

const IMPORTS = `import axios from "axios";
import useSWR from "swr";
import { useMutation } from "@tanstack/react-query";
const book = (body) => axios.post("/rooms", body);
`;
const FETCH = 'const response = await fetch("/rooms", { method: "POST" });';
const mutation = (options, body, child = "") =>
  `export function Form() { const { mutate, error } = useMutation({ mutationFn: book, ${options} }); return <a onClick={() => mutate(${body})}>${child}</a>; }`;

test.each([
  ["request.guest", "passed", "a mutation that is given it", mutation("", '{ guest: "a" }')],
  ["request.guest", "mismatch", "a mutation that is given another", mutation("", '{ name: "a" }')],
  [
    "request.guest",
    "unchecked",
    "state that is filled later",
    "const form = {}; export const set = (k, v) => { form[k] = v; }; export const save = () => book(form);",
  ],
  [
    "request.guest",
    "passed",
    "state that starts as another type",
    "const form = { guest: 0 }; export const set = (v) => { form.guest = v; }; export const save = () => book(form);",
  ],
  [
    "request.guest",
    "passed",
    "an interceptor that adds it",
    'axios.interceptors.request.use((c) => { c.data = { ...c.data, guest: "a" }; return c; }); book({});',
  ],
  [
    "request.guest",
    "mismatch",
    "an interceptor that only signs",
    'axios.interceptors.request.use((c) => { c.headers.Authorization = "a"; return c; }); book({});',
  ],
  ["request.guest", "mismatch", "a key that is deleted", 'const body = { guest: "a" }; delete body.guest; book(body);'],
  [
    "409 room_taken",
    "passed",
    "a mutation's onError",
    mutation('onError: (e) => e.response.data.error === "room_taken"', "{}"),
  ],
  ["409 room_taken", "unchecked", "a mutation's error shown", mutation("", "{}", "{error?.message}")],
  ["409 room_taken", "mismatch", "a mutation's error ignored", mutation("", "{}")],
  [
    "409 room_taken",
    "unchecked",
    "the error's body handed on",
    "export const save = (fail) => book({}).catch((e) => fail(e.response.data));",
  ],
  ["409 room_taken", "mismatch", "the error only logged", "book({}).catch((e) => console.error(e));"],
  [
    "409 room_taken",
    "unchecked",
    "the body thrown",
    `export async function save() { ${FETCH} if (!response.ok) throw await response.json(); }`,
  ],
  [
    "409 room_taken",
    "unchecked",
    "the body's text thrown",
    `export async function save() { ${FETCH} if (!response.ok) throw new Error(await response.text()); }`,
  ],
])("%s is %s with %s", async (point, outcome, _title, code) => {
  const files = { "a.jsx": (code.includes("fetch(") ? "" : IMPORTS) + code };
  const { outcomes } = await runCheck(frontendCheck, files, [
    endpoint("POST /rooms", ["409 room_taken"], { request: ["guest: string"] }),
  ]);
  expect(outcomes[`POST /rooms ${point}`]).toBe(outcome);
});

test.each([
  ["SWR's key", 'export const useRooms = (on) => useSWR(on ? "/api/rooms" : null, (url) => fetch(url));'],
  [
    "an interceptor's prefix",
    'axios.interceptors.request.use((c) => ({ ...c, url: "/api" + c.url })); axios.get("/rooms");',
  ],
])("follows a path through %s", async (_title, code) => {
  const { outcomes } = await runCheck(frontendCheck, { "a.js": IMPORTS + code }, [endpoint("GET /api/rooms")]);
  expect(outcomes).toEqual({ "GET /api/rooms": "passed" });
});
