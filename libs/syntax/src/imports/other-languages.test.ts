import { describe, expect, test } from "vitest";
import { GoImports } from "./go-imports.js";
import { JavaImports } from "./java-imports.js";
import { PythonImports } from "./python-imports.js";

/** What a file with this text imports: the project's files, and a word for each other kind. */
function listImports(Imports, project, file, text) {
  const files = { ...project, [file]: text };
  const imports = new Imports({ files: Object.keys(files), read: (path) => files[path] });
  return [...new Set(imports.list(file).flatMap((one) => one.files ?? one.kind))].sort();
}

describe("Python", () => {
  const names = ["__init__", "loans", "logging", "api/__init__", "api/tools"];
  const project = Object.fromEntries(names.map((name) => [`src/shed/${name}.py`, ""]));
  const [ROOT, LOANS, , API, TOOLS] = Object.keys(project);

  test.each([
    ["tests/test_a.py", "import os, shed.loans as loans", ["package", ROOT, LOANS]],
    [
      "tests/test_a.py",
      "\uFEFFfrom shed.api import (\r\n  helper,  # one (of two)\r\n  tools,\r\n)",
      [ROOT, API, TOOLS],
    ],
    ["tests/test_a.py", "from shed.gone import a", ["unresolved"]],
    ["tests/test_a.py", '"""\nimport shed.gone\n"""\n# import shed.loans', []],
    ["tests/test_a.py", "importlib.import_module(name)", ["unresolved"]],
    ["tests/test_a.py", 'importlib.import_module("shed.loans")', [ROOT, LOANS]],
    ["src/shed/api/a.py", "from .. import loans", [ROOT, LOANS]],
    ["src/shed/api/a.py", "from .gone import a", ["unresolved"]],
    ["src/shed/a.py", "import logging", ["package"]],
  ])("%s with %j", (file, text, expected) => {
    expect(listImports(PythonImports, project, file, text)).toEqual(expected);
  });
});

describe("Go", () => {
  const project = {
    "server/go.mod": "module example.com/shed/v2\n",
    "server/loans/a.go": "",
    "server/loans/a_test.go": "",
    "server/web/a.go": "",
  };

  test.each([
    ['import (\n"fmt"\n// "example.com/shed/v2/gone" (old)\n)', ["package", "server/web/a.go"]],
    ['import l "example.com/shed/v2/loans"', ["server/loans/a.go", "server/web/a.go"]],
    ['import "example.com/shed/v2/gone"', ["server/web/a.go", "unresolved"]],
    ['import "example.com/shed/v20"', ["package", "server/web/a.go"]],
  ])("%j", (text, expected) => {
    expect(listImports(GoImports, project, "server/web/a_test.go", `package web\n${text}\n`)).toEqual(expected);
  });
});

describe("Java", () => {
  const project = {
    "src/main/java/Loan.java": "package org.shed.app.loans; public record Loan() { enum State {} }",
    "src/main/java/Tool.java": "package org.shed.app.loans; public record Tool() {}",
    "src/main/java/Web.java": "package org.shed.app; class Web {}",
  };
  const [LOAN, TOOL, WEB] = Object.keys(project);

  test.each([
    ["import java.util.List; class A { Web web; /* Tool */ }", ["package", WEB]],
    ["import static org.shed.app.loans.Loan.State.*; class A {}", [LOAN]],
    ["import org.shed.app.loans.*; class A { Tool tool; }", [TOOL]],
    ["class A { org.shed.app.loans.Tool tool; }", [TOOL]],
    ["import org.shed.app.generated.LoansApi; class A {}", ["unresolved"]],
    ["@SpringBootTest class A {}", ["unresolved"]],
  ])("%j", (text, expected) => {
    expect(listImports(JavaImports, project, "src/test/java/A.java", `package org.shed.app;\n${text}`)).toEqual(
      expected,
    );
  });
});
