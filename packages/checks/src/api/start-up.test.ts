import { expect, test } from "vitest";
import { ASPNET_APP } from "../../../../test/support/apps/aspnet.js";
import { DJANGO_APP } from "../../../../test/support/apps/django.js";
import { LARAVEL_APP } from "../../../../test/support/apps/laravel.js";
import { RAILS_APP } from "../../../../test/support/apps/rails.js";
import { edit, judge } from "./test-support/judge-one.js";

const judgeRoute = async (files) => (await judge(files, "POST /api/v1/loans")).route;
const express = (line, more = {}) => ({
  "src/loans.js": `import express from "express";
export const app = express();
app.post("/api/v1/loans", (req, res) => res.end());`,
  "src/main.js": `import { app } from "./loans.js";\n${line}\napp.listen(80);`,
  ...more,
});
const fastapi = (line, more = {}) => ({
  "shed/__init__.py": "",
  "shed/main.py": `from fastapi import FastAPI\n${line}\napp = FastAPI()\n@app.post("/api/v1/loans")\ndef lend(): return {}\n`,
  ...more,
});
const go = (path, more = {}) => ({
  "go.mod": "module example.org/shed\ngo 1.22\n",
  "main.go": `package main\nimport (\n"net/http"\n_ "${path}"\n)
func main() { http.HandleFunc("POST /api/v1/loans", func(w http.ResponseWriter, r *http.Request) {}); http.ListenAndServe(":80", nil) }`,
  ...more,
});
const spring = (line, more = {}) => ({
  "src/main/java/org/shed/Loans.java": `package org.shed;\nimport org.springframework.web.bind.annotation.*;\n${line}
@RestController class Loans { @PostMapping("/api/v1/loans") void lend() {} }`,
  ...more,
});

test.each([
  ["the program imports a file that is not there", express('import { db } from "./db.js";')],
  ["it does so by an alias", express('import db from "@/lib/db";')],
  ["it requires one", express('const db = require("./db");')],
  [
    "a file further on is cut off",
    express('import "./a.js";', { "src/a.js": 'import "./b.js";', "src/b.js": "if (a) {" }),
  ],
  ["a Python module is not there", fastapi("from shed.store import save")],
  ["a package lacks a submodule", fastapi("from . import store")],
  ["a Python module is cut off", fastapi("import shed.store", { "shed/store.py": "def save(:\n" })],
  [
    "a Python module lacks a colon",
    fastapi("import shed.a", { "shed/a.py": "import shed.b", "shed/b.py": "if a\n  b()\n" }),
  ],
  ["a Go package is not there", go("example.org/shed/store")],
  ["a Go package is cut off", go("example.org/shed/store", { "store/a.go": "package store\nfunc Save() {\n" })],
  ["a Java class is not there", spring("import org.shed.Store;")],
  ["another Java class is cut off", spring("", { "src/main/java/org/shed/A.java": "class A { void a() {" })],
  ["a C# class is cut off", { ...ASPNET_APP, "Cut.cs": "class A { void B() {" }],
  ["Django's URLs import a lost module", edit(DJANGO_APP, "urlpatterns = [", "from .lost import a\nurlpatterns = [")],
  ["a Laravel controller is not there", edit(LARAVEL_APP, "use App\\Http\\Controllers\\Loan", "use App\\Lost\\Loan")],
  ["another of its methods is broken", edit(LARAVEL_APP, "->noContent(); }", "->noContent() 7; }")],
  [
    "a Rails controller is not there",
    Object.fromEntries(Object.entries(RAILS_APP).filter(([path]) => !path.endsWith("loans_controller.rb"))),
  ],
])("a route does not pass where %s", async (_, files) => {
  expect(await judgeRoute(files)).toBe("unchecked");
});

test.each([
  ["only a script is broken", express("", { "seed.js": 'import "./src/loans.js";\nimport "./lost.js";' })],
  ["a comment has the import", express('/*\nimport a from "./lost.js";\n*/')],
  ["the import is optional", express('try {\n  require("./local");\n} catch {}')],
  ["it is of declarations", express('import { A } from "./types";', { "src/types.d.ts": "" })],
  ["git ignores the file", express('import "./secrets.js";', { ".gitignore": "src/secrets.js\n" })],
  ["a build makes it", express('import "./generated/prisma";')],
  ["a string has a lone bracket", express('import "./a.js";', { "src/a.js": 'console.log(":)");' })],
  ["Python tries the import", fastapi("try:\n    from .local import a\nexcept ImportError: pass")],
  ["a folder has a library's name", fastapi("from alembic.config import Config", { "alembic/env.py": "" })],
  ["syntax is newer than the parser", fastapi("import shed.a", { "shed/a.py": "class A[T = int]: pass\n" })],
  ["Go imports a library", go("example.org/other")],
  [
    "a plugin makes the Java class",
    spring("import org.shed.QLoan;", { "pom.xml": "<artifactId>querydsl-apt</artifactId>" }),
  ],
])("a route passes where %s", async (_, files) => {
  expect(await judgeRoute(files)).toBe("passed");
});
