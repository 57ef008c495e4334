import { expect, test } from "vitest";
import { endpoint, runCheck } from "../test-support/run-check.js";
import { frontendCheck } from "./index.js";

const ANGULAR =
  'import { HttpClient } from "@angular/common/http"; import { Injectable, inject } from "@angular/core";\n';

// Each books a room as `PUT /api/rooms/{id}`, and sends GUEST.
const CLIENTS = {
  "Angular's HttpClient": {
    "a.ts": `${ANGULAR}@Injectable() export class Rooms { constructor(private http: HttpClient) {}
      book(id) { return this.http.put<Room>("/api/rooms/" + id, { GUEST: "a" }); } }`,
  },
  "an injected wrapper around HttpClient": {
    "a.ts": `${ANGULAR}@Injectable() class Api { http = inject(HttpClient); put(path, body) { return this.http.request("PUT", "/api" + path, { body }); } }
      @Injectable() export class Rooms { constructor(private api: Api) {} book(id) { return this.api.put("/rooms/" + id, { GUEST: "a" }); } }`,
  },
  "$fetch in a Vue file": {
    "Room.vue": `<template><a @click="book(1)" /></template>
      <script setup lang="ts">const api = $fetch.create({ baseURL: "/api" });
      const book = (id: number) => api("/rooms/" + id, { method: "PUT", body: { GUEST: "a" } });</script>`,
  },
  "Nuxt's $axios": {
    "nuxt.config.js": 'export default { axios: { baseURL: "/api" } };',
    "Room.vue": `<script>export default { methods: { book() { if (!this.room) return; this.$axios.$put("/rooms/" + this.room.id, { GUEST: "a" }); } } };</script>`,
  },
  "fetch in a Svelte file": {
    "Room.svelte": `<script>export let id; let isSure = false;
      function book() { if (isSure) fetch("/api/rooms/" + id, { method: "PUT", body: JSON.stringify({ GUEST: "a" }) }); }</script>`,
  },
  "the fetch that SvelteKit hands over": {
    "+page.js": `export const load = ({ fetch, params }) => fetch("/api/rooms/" + params.id, { method: "PUT", body: JSON.stringify({ GUEST: "a" }) });`,
  },
  "Hono's hc": {
    "a.ts": `import { hc } from "hono/client"; const client = hc<App>("/api");
      export const book = (id) => client.rooms[":id"].$put({ param: { id }, json: { GUEST: "a" } });`,
  },
  "Hey API": {
    "a.ts": `import { createClient, createConfig } from "@hey-api/client-fetch"; const client = createClient(createConfig());
      client.setConfig({ baseUrl: "/api" });
      const put = (options) => (options?.client ?? client).put({ ...options, url: "/rooms/{id}" });
      export const book = (id) => put({ path: { id }, body: { GUEST: "a" } });`,
  },
  "openapi-fetch": {
    "a.ts": `import createClient from "openapi-fetch"; const { PUT } = createClient<paths>({ baseUrl: "http://localhost/api" });
      export const book = (id) => PUT("/rooms/{id}", { params: { path: { id } }, body: { GUEST: "a" } });`,
  },
  "a mutation of SWR": {
    "a.js": `import useSWRMutation from "swr/mutation";
      export const useBooking = (id) => useSWRMutation("/api/rooms/" + id, (url) => fetch(url, { method: "PUT", body: JSON.stringify({ GUEST: "a" }) }));`,
  },
  "a base that ends in a slash": {
    "a.js": `import axios from "axios"; export const book = (id) => axios.put(window.settings.url + "api/rooms/" + id, { GUEST: "a" });`,
  },
};

test.each(Object.entries(CLIENTS))("reads a call through %s", async (_title, files) => {
  const judge = async (key) => {
    const written = Object.entries(files).map(([file, text]) => [file, text.replace("GUEST", key)]);
    const promised = endpoint("PUT /api/rooms/{id}", [], { request: ["guest: string"] });
    return Object.values((await runCheck(frontendCheck, Object.fromEntries(written), [promised])).outcomes);
  };
  expect(await judge("guest")).toEqual(["passed", "passed"]);
  expect(await judge("name")).toEqual(["passed", "mismatch"]);
});

test.each([
  'useSWR("/api/rooms")',
  'useSWR(() => "/api/rooms", { revalidateOnFocus: false })',
  'useSWR(["/api/rooms", 1], fetcher)',
])("takes the key of %s for a GET", async (hook) => {
  const code = `import useSWR from "swr"; import { fetcher } from "kit"; export const useRooms = () => ${hook};`;
  expect((await runCheck(frontendCheck, { "a.js": code }, [endpoint("GET /api/rooms")])).outcomes).toEqual({
    "GET /api/rooms": "passed",
  });
});

test("a component's call has the component's own line", async () => {
  const files = { "A.vue": '<template>\r\n<a />\r\n</template>\r\n<script>\r\nfetch("/rooms");\r\n</script>' };
  expect((await runCheck(frontendCheck, files, [endpoint("GET /rooms")])).points).toMatchObject([
    { file: "A.vue", line: 5 },
  ]);
});

test("a call below an unknown base, to a route that the server has, is not taken for a mistyped one", async () => {
  const files = {
    "server.js":
      'const app = require("express")(); for (const path of ["/api/bookRoom", "/api/bookRoof"]) app.post(path, (req, res) => res.end());',
    "client.js": 'export const book = () => fetch(process.env.SERVER + "/bookRoof", { method: "POST" });',
  };
  const { outcomes } = await runCheck(frontendCheck, files, [endpoint("POST /api/bookRoom")]);
  expect(outcomes).toEqual({ "POST /api/bookRoom": "unchecked" });
});

test.each([
  ["passed", "/api/rooms", "Program.cs"],
  ["passed", "/api/Rooms", "Program.cs"],
  ["mismatch", "/api/Rooms", "server.js"],
])("a field in another letter case is %s when sent to %s of %s", async (outcome, path, file) => {
  const servers = {
    "Program.cs":
      'var app = WebApplication.CreateBuilder(args).Build(); app.MapPost("/api/Rooms", () => "a"); app.Run();',
    "server.js": 'require("express")().post("/api/Rooms", (req, res) => res.end());',
  };
  const files = {
    [file]: servers[file],
    "client.js": `fetch("${path}", { method: "POST", body: JSON.stringify({ guestname: "a" }) });`,
  };
  const { outcomes } = await runCheck(frontendCheck, files, [
    endpoint("POST /api/Rooms", [], { request: ["guestName: string"] }),
  ]);
  expect(Object.values(outcomes)).toEqual(["passed", outcome]);
});

test("a dead call is not taken for one of several endpoints that share only the API's prefix with it", async () => {
  const files = {
    "server.js":
      'const app = require("express")(); app.get(["/api/rooms/free", "/api/guests/new"], (req, res) => res.end());',
    "client.js": 'fetch("/api/tariffs/summer");',
  };
  const { outcomes } = await runCheck(frontendCheck, files, [
    endpoint("GET /api/rooms/free"),
    endpoint("GET /api/guests/new"),
  ]);
  expect(Object.values(outcomes)).toEqual(["unchecked", "unchecked"]);
});
