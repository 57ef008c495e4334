// What holds where a setting or a field is left out.
import { expect, test } from "vitest";
import { endpoint, runCheck } from "../../test-support/run-check.js";
import { apiSourceCheck } from "../source-check.js";

const nest = (prefix, field = "") => ({
  "src/main.ts": `import { Body, Controller, Module, Post, ValidationPipe } from "@nestjs/common";
import { ConfigService } from "@nestjs/config";
import { NestFactory } from "@nestjs/core";
import { IsString, ValidateIf } from "class-validator";
class Kiln { ${field} }
@Controller("kilns") class Kilns { @Post() add(@Body() kiln: Kiln) { return {}; } }
@Module({ controllers: [Kilns] }) class Root {}
const app = await NestFactory.create(Root);
const config = app.get(ConfigService);
app.setGlobalPrefix(${prefix});
app.useGlobalPipes(new ValidationPipe());
await app.listen(config.get("PORT"));`,
  "src/settings.ts": `import { registerAs } from "@nestjs/config";
export default registerAs("app", () => ({ base: process.env.BASE || "v1" }));`,
});
const express = (prefix) => ({
  "src/app.js": `import express from "express";
import { z } from "zod";
const env = z.object({ BASE: z.string().default("/v1"), OTHER: z.string() }).parse(process.env);
express().use(${prefix}, express.Router().post("/kilns", (req, res) => res.end())).listen(1);`,
});
const gin = (prefix) => ({
  "go.mod": "module kilns",
  "main.go": `package main
import ("cmp"; "flag"; "os"; "github.com/gin-gonic/gin")
type Config struct { Base string \`yaml:"base_path"\`; Root string \`env:"ROOT" envDefault:"/v1"\` }
var config Config
func main() {
  base := flag.String("base", "/v1", "")
  r := gin.New()
  r.Group(${prefix}).POST("/kilns", func(c *gin.Context) { c.Status(201) })
  r.Run()
}`,
});
const fastify = (schema) => ({
  "src/app.js": `import fastify from "fastify";
fastify().post("/v1/kilns", { schema: ${JSON.stringify(schema)} }, async () => ({ id: "a" })).listen();`,
});
const spring = (parameter) => ({
  "src/main/java/Kilns.java": `import org.springframework.web.bind.annotation.*;
@RestController class Kilns { @PostMapping("/v1/kilns") void add(@RequestParam ${parameter} fuel) {} }`,
});
const fastApi = (prefix) => ({
  "main.py": `import os, fastapi
from fastapi import APIRouter
router = APIRouter(prefix=${prefix})
router.add_api_route("/kilns", lambda: 1, methods=["POST"])
fastapi.FastAPI().include_router(router)`,
});
const ENV = { ".env.example": '\uFEFFexport API_PREFIX="/v1"\nTOKEN=/v1\n' };
const configure = (app, files) => (prefix) => ({ ...app(prefix), ...files });
const judge = async (files, ...endpoints) => (await runCheck(apiSourceCheck, files, endpoints)).outcomes;

test.each([
  ['config.get("BASE", "v1")', "passed", nest],
  ['config.getOrThrow("app.base", { infer: true })', "passed", nest],
  ['config.get("BASE")', "unchecked", nest],
  ['config.get("web.base", "v1")', "unchecked", nest],
  ["env.BASE", "passed", express],
  ["env.OTHER", "unchecked", express],
  ['cmp.Or(os.Getenv("BASE"), "/v1")', "passed", gin],
  ["*base", "passed", gin],
  ["config.Root", "passed", gin],
  ["config.Base", "unchecked", gin],
  ["config.Base", "passed", configure(gin, { "configs/shed.yaml": "web:\r\n  base_path: '/v1' # ours\r\n" })],
  ['os.Getenv("API_PREFIX")', "passed", configure(gin, ENV)],
  ['config.get("API_PREFIX", "v2")', "passed", configure(nest, ENV)],
  ["process.env.API_PREFIX", "passed", configure(express, ENV)],
  ["process.env.API_PREFIX", "unchecked", configure(express, { ...ENV, ".env.production": "API_PREFIX=/v2" })],
  ["process.env.TOKEN", "unchecked", configure(express, ENV)],
  ['os.getenv("API_PREFIX")', "passed", configure(fastApi, ENV)],
])("a route under %s is %s, and never missing under another prefix", async (prefix, outcome, app) => {
  expect(await judge(app(prefix), endpoint("POST /v1/kilns"), endpoint("POST /v2/kilns"))).toEqual({
    "POST /v1/kilns": outcome,
    "POST /v2/kilns": "unchecked",
  });
});

test.each([
  ['base_path = ""', "config.toml", "passed"],
  ["base_path:\n  web: /a", "config.yaml", "unchecked"],
])("with %j in %s, a route without a prefix is %s", async (text, file, outcome) => {
  const files = { ...gin("config.Base"), [file]: text };
  expect(await judge(files, endpoint("POST /kilns"))).toEqual({ "POST /kilns": outcome });
});

test("a prefix that is set only if a setting is given is empty by default", async () => {
  const files = nest("process.env.BASE");
  const guarded = { "src/main.ts": files["src/main.ts"].replace("app.setGlobal", "if (process.env.BASE) $&") };
  expect(await judge(files, endpoint("POST /kilns"))).toEqual({ "POST /kilns": "unchecked" });
  expect(await judge(guarded, endpoint("POST /kilns"))).toEqual({ "POST /kilns": "passed" });
});

test.each([
  ["a condition", "passed", nest('"v1"', "@ValidateIf((kiln) => kiln.hot) @IsString() fuel: string;")],
  [
    "a default",
    "passed",
    fastify({ body: { type: "object", required: ["fuel"], properties: { fuel: { type: "string", default: "gas" } } } }),
  ],
  ["Optional by its full name", "passed", spring("java.util.Optional<String>")],
  ["@Nullable", "passed", spring("@Nullable String")],
])("a field with %s that the contract calls optional is %s", async (_, outcome, files) => {
  const outcomes = await judge(files, endpoint("POST /v1/kilns", [], { request: ["fuel?"] }));
  expect(outcomes["POST /v1/kilns request.fuel"]).toBe(outcome);
});

test("a declared field that the handler never sends passes only by its default", async () => {
  const properties = { id: { type: "string" }, fuel: { type: "string" }, site: { type: "string", default: "yard" } };
  const files = fastify({ response: { 200: { type: "object", properties } } });
  const outcomes = await judge(files, endpoint("POST /v1/kilns", ["200"], { body: Object.keys(properties) }));
  expect(Object.keys(properties).map((name) => outcomes[`POST /v1/kilns 200 body.${name}`])).toEqual([
    "passed",
    "unchecked",
    "passed",
  ]);
});
