// One handler of `POST /a`, written in each language. It ends by answering 201.
const braces = {
  when: (test, yes, no) => `if (${test}) {\n${yes}\n}${no ? ` else {\n${no}\n}` : ""}`,
  not: (test) => `!${test}`,
  and: (left, right) => `${left} && ${right}`,
  equals: (left, right) => `${left} == ${right}`,
  set: (name, value) => `${name} = ${value};`,
  run: (name) => `${name}();`,
  give: (value) => `return ${value};`,
};
const indent = (code) => `${code}`.replace(/^/gm, "    ");
const python = (value) => ({ true: "True", false: "False" })[value] ?? value;

/** `unknown` is a condition that depends on the request. A helper takes nothing, and gives a number. */
export const LANGUAGES = {
  JavaScript: {
    ...braces,
    equals: (left, right) => `${left} === ${right}`,
    unknown: 'c.req.query("q")',
    declare: (name, value) => `let ${name} = ${value};`,
    constant: (name, value) => `const ${name} = ${value};`,
    repeat: (body) => `for (const item of c.req.queries("q")) {\n${body}\n}`,
    helper: (name, body) => `function ${name}() {\n${body}\n}`,
    answer: (status) => `return c.body(null, ${status});`,
    wrap: (top, body) => ({
      "app.js": `import { Hono } from "hono";\n${top}\nexport default new Hono().post("/a", (c) => {\n${body}\nreturn c.body(null, 201);\n});`,
    }),
  },
  Python: {
    when: (test, yes, no) => `if ${python(test)}:\n${indent(yes)}${no ? `\nelse:\n${indent(no)}` : ""}`,
    not: (test) => `not ${test}`,
    and: (left, right) => `${left} and ${python(right)}`,
    equals: braces.equals,
    set: (name, value) => `${name} = ${python(value)}`,
    run: (name) => `${name}()`,
    give: (value) => `return ${value}`,
    unknown: "q",
    declare: (name, value) => `${name} = ${python(value)}`,
    constant: (name, value) => `${name}: Final = ${python(value)}`,
    repeat: (body) => `for item in q:\n${indent(body)}`,
    helper: (name, body) => `def ${name}():\n${indent(body)}`,
    answer: (status) => `return Response(status_code=${status})`,
    wrap: (top, body) => ({
      "main.py": `from typing import Final\nfrom fastapi import FastAPI, Response\napp = FastAPI()\n${top}\n@app.post("/a")\ndef a(q: str):\n${indent(body)}\n    return Response(status_code=201)\n`,
    }),
  },
  Go: {
    ...braces,
    unknown: 'c.Query("q") == ""',
    declare: (name, value) => `${name} := ${value}`,
    constant: (name, value) => `const ${name} = ${value}`,
    repeat: (body) => `for range c.QueryArray("q") {\n${body}\n}`,
    helper: (name, body) => `func ${name}() int {\n${body}\n}`,
    answer: (status) => `c.Status(${status})\nreturn`,
    wrap: (top, body) => ({
      "go.mod": "module shed\ngo 1.22\n",
      "main.go": `package main\nimport "github.com/gin-gonic/gin"\n${top}\nfunc main() {\nr := gin.New()\nr.POST("/a", func(c *gin.Context) {\n${body}\nc.Status(201)\n})\nr.Run()\n}\n`,
    }),
  },
  Java: {
    ...braces,
    unknown: "q.isEmpty()",
    declare: (name, value) => `var ${name} = ${value};`,
    constant: (name, value) => `static final boolean ${name} = ${value};`,
    repeat: (body) => `for (var item : q.split(",")) {\n${body}\n}`,
    helper: (name, body) => `int ${name}() {\n${body}\n}`,
    answer: (status) => `return ResponseEntity.status(${status}).build();`,
    wrap: (top, body) => ({
      "src/main/java/A.java": `import org.springframework.http.*;\nimport org.springframework.web.bind.annotation.*;\n@RestController class A {\n${top}\n@PostMapping("/a") ResponseEntity<Void> a(String q) {\n${body}\nreturn ResponseEntity.status(201).build();\n}\n}`,
    }),
  },
};
