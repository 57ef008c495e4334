import { describe, expect, test } from "vitest";
import { endpoint, runCheck, testFixture } from "../test-support/run-check.js";
import { frontendCheck } from "./index.js";

const ENDPOINTS = [
  endpoint("POST /api/rooms/{id}/bookings", ["201", "404 room_not_found", "409 room_taken"], {
    request: ["guest: string", "nights: integer", "note?"],
  }),
  endpoint("GET /api/rooms", ["200"], { request: ["floor"] }),
];
const BOOK = "POST /api/rooms/{id}/bookings";
const always = () => true;

describe("fetch behind a wrapper, in React", () => {
  const FILES = {
    "web/http.ts": `const BASE = (import.meta.env.VITE_API ?? "/api/").replace(/\\/$/, "");
export class ApiError extends Error { constructor(public code: string) { super(code); } }
async function request<T>(path: string, { body, ...init }: any = {}): Promise<T> {
  const response = await fetch(BASE + path, { ...init, body: body ? JSON.stringify(body) : undefined });
  if (!response.ok) throw new ApiError((await response.json()).error);
  return response.json();
}
export const http = {
  get: (path: string) => request(path),
  post: (path: string, body: object) => request(path, { method: "POST", body }),
  remove: (path: string) => request(path, { method: "DELETE" }),
};`,
    "web/rooms.ts": `import { http } from "./http";
export const listRooms = (floor: number) => http.get(\`/rooms?\${new URLSearchParams({ floor })}\`);
export const book = (id: string, booking: object) => http.post(\`/rooms/\${encodeURIComponent(id)}/bookings\`, booking);
export type Code = "room_taken" | "room_not_found";`,
    "web/Booking.tsx": `import { useCallback, useState } from "react";
import { book } from "./rooms";
const MESSAGES = { room_not_found: "No such room", room_taken: "Taken" };
export function Booking({ room, guest }) {
  const [message, setMessage] = useState("");
  const submit = useCallback(async () => {
    try { await book(room.id, { guest, nights: 1, note: "" }); }
    catch (error) { setMessage(MESSAGES[error.code] ?? "Failed"); }
  }, []);
  return <button onClick={() => submit()}>{message}</button>;
}`,
  };
  testFixture(
    frontendCheck,
    FILES,
    ENDPOINTS,
    [
      ["a wrong path", "web/rooms.ts", "/bookings", "/booking", `${BOOK} @ web/rooms.ts:3`],
      ["a wrong method", "web/http.ts", '"POST"', '"PUT"', `${BOOK} @ web/rooms.ts:3`],
      ["a renamed field", "web/Booking.tsx", "nights:", "days:", `${BOOK} request.nights @ web/rooms.ts:3`],
      ["a renamed optional field", "web/Booking.tsx", "note:", "remark:", `${BOOK} request.remark @ web/rooms.ts:3`],
      [
        "a literal of the wrong type",
        "web/Booking.tsx",
        "nights: 1",
        'nights: "1"',
        `${BOOK} request.nights @ web/rooms.ts:3`,
      ],
      [
        "a renamed query parameter",
        "web/rooms.ts",
        "{ floor }",
        "{ level: floor }",
        "GET /api/rooms request.floor @ web/rooms.ts:2",
      ],
      [
        "an error that is named only in a type",
        "web/Booking.tsx",
        ', room_taken: "Taken"',
        "",
        `${BOOK} 409 room_taken @ web/Booking.tsx:3`,
      ],
    ],
    always,
  );
});

describe("axios", () => {
  const FILES = {
    "web/client.js": `import axios from "axios";
const client = axios.create({ baseURL: "http://localhost:3000/api" });
client.interceptors.response.use((response) => response, (error) => {
  if (error.response.status === 404) location.assign("/lost");
  return Promise.reject(error);
});
export default client;`,
    "web/rooms.js": `import client from "./client";
export class Rooms {
  list(floor) { return client({ url: "rooms", params: { floor } }); }
  book(id, guest, nights) {
    return client.post("/rooms/" + id + "/bookings", { guest, nights }).catch(({ response }) => {
      switch (response.data.error) { case "room_taken": alert("Taken"); }
    });
  }
}`,
  };
  testFixture(
    frontendCheck,
    FILES,
    ENDPOINTS,
    [
      ["a wrong path", "web/rooms.js", '"rooms"', '"room"', "GET /api/rooms @ web/rooms.js:3"],
      ["a wrong method", "web/rooms.js", "client.post", "client.patch", `${BOOK} @ web/rooms.js:5`],
      ["a dropped field", "web/rooms.js", "{ guest, nights }", "{ guest }", `${BOOK} request.nights @ web/rooms.js:5`],
      ["a misspelt code", "web/rooms.js", "room_taken", "roomTaken", `${BOOK} 409 room_taken @ web/rooms.js:6`],
    ],
    always,
  );
});

describe("ky", () => {
  const FILES = {
    "web/api.js": `import ky from "ky";
export const api = ky.create({ prefixUrl: "/api" }).extend({ retry: 0 });`,
    "web/rooms.js": `import { api } from "./api.js";
export const list = (floor) => api("rooms", { searchParams: { floor } }).json();
export async function book(id, guest, nights) {
  try { return await api.post(\`rooms/\${id}/bookings\`, { json: { guest, nights } }).json(); }
  catch (error) { return ["room_taken", "room_not_found"].includes((await error.response.json()).error); }
}`,
  };
  testFixture(
    frontendCheck,
    FILES,
    ENDPOINTS,
    [
      ["a dropped segment", "web/rooms.js", "/bookings", "", `${BOOK} @ web/rooms.js:4`],
      [
        "a renamed field",
        "web/rooms.js",
        "json: { guest,",
        "json: { name: guest,",
        `${BOOK} request.guest @ web/rooms.js:4`,
      ],
      ["a dropped code", "web/rooms.js", '"room_taken", ', "", `${BOOK} 409 room_taken @ web/rooms.js:5`],
    ],
    always,
  );
});

const LAYERS = "layers:\n  frontend: web/**\n  backend: src/**\n";
const server = (path) => ({
  "src/app.js": `import express from "express"; express().get("${path}", (req, res) => res.json([]));`,
});

test.each([
  [
    "passed",
    "a URL object",
    'const url = new URL("/api/rooms", location.origin); url.searchParams.set("a", 1); fetch(url);',
  ],
  ["passed", "an origin from the environment", 'window.fetch(process.env.ORIGIN + "/api/rooms/");'],
  [
    "passed",
    "a configured base",
    'fetch(process.env.API + "/rooms");',
    { "gatewright.yaml": "frontend:\n  baseUrl: /api\n" },
  ],
  [
    "passed",
    "a base set on axios itself",
    'import axios from "axios"; axios.defaults.baseURL = "/api"; axios.get("/rooms");',
  ],
  ["passed", "a conditional query", 'export const f = (q) => fetch("/api/rooms" + (q ? "?q=" + q : ""));'],
  ["unchecked", "a base that may hold the prefix", 'fetch(process.env.API + "/rooms");'],
  ["unchecked", "no call, and one in a comment", '// fetch("/api/rooms")'],
  [
    "unchecked",
    "a wrapper that cannot be followed",
    'import useData from "data-kit"; useData("/api/rooms"); fetch("/api/roles");',
  ],
  ["unchecked", "a file that does not parse", 'fetch("/api/roles");', { "web/b.js": "fetch(;" }],
  [
    "unchecked",
    "a call to another of the server's routes",
    'fetch("/api/roles");',
    { "src/app.js": `${server("/api/roles")["src/app.js"]} express().get("/api/rooms", () => {});` },
  ],
  ["mismatch", "a call that the server does not serve", 'fetch("/api/suites/all");', server("/api/rooms")],
  ["mismatch", "a slip that the server shares", 'fetch("/api/room");', server("/api/room")],
])("GET /api/rooms is %s with %s", async (outcome, _title, code, more = {}) => {
  const { outcomes } = await runCheck(frontendCheck, { "gatewright.yaml": LAYERS, "web/a.js": code, ...more }, [
    endpoint("GET /api/rooms"),
  ]);
  expect(outcomes).toEqual({ "GET /api/rooms": outcome });
});

test.each([
  ["passed", "its status", "if (response.status === 409) alert(1);"],
  [
    "passed",
    "a constant",
    'const Codes = { TAKEN: "room_taken" }; if ((await response.json()).error?.code !== Codes.TAKEN) alert(1);',
  ],
  [
    "unchecked",
    "a test that the response cannot be followed to",
    'store.set(await response.json()); if (store.error === "room_taken") alert(1);',
  ],
  ["unchecked", "the server's words shown", "if (!response.ok) throw new Error((await response.json()).message);"],
  ["mismatch", "one message for every failure", 'if (!response.ok) throw new Error("Failed"); // room_taken'],
])("409 room_taken is %s with %s", async (outcome, _title, code) => {
  const files = {
    "a.js": `export async function book() { const response = await fetch("/rooms", { method: "post" }); ${code}\n}`,
  };
  const { outcomes } = await runCheck(frontendCheck, files, [endpoint("POST /rooms", ["409 room_taken"])]);
  expect(outcomes["POST /rooms 409 room_taken"]).toBe(outcome);
});

test("leaves a field unchecked that a spread may hold", async () => {
  const files = {
    "a.js":
      'export const book = (more) => fetch("/rooms", { method: "POST", body: JSON.stringify({ guest: "a", ...more }) });',
  };
  const { outcomes } = await runCheck(frontendCheck, files, [
    endpoint("POST /rooms", [], { request: ["guest", "nights"] }),
  ]);
  expect(outcomes).toMatchObject({ "POST /rooms request.guest": "passed", "POST /rooms request.nights": "unchecked" });
});

test("an id that is empty until it has loaded makes no stray call", async () => {
  const files = {
    "gatewright.yaml": "layers: { backend: [server.js], frontend: [web.js] }",
    "server.js": 'require("express")().post("/api/loans/:id/renew", (req, res) => res.end()).listen();',
    "web.js": `import { useParams } from "react-router";
      export function renew() { const { id = "" } = useParams(); fetch("/api/loans/" + id + "/renew", { method: "POST" }); }`,
  };
  const { outcomes } = await runCheck(frontendCheck, files, [endpoint("POST /api/tools", [])]);
  expect(outcomes["POST /api/tools"]).toBe("unchecked");
});
