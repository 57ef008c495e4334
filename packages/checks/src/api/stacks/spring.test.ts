// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Spring's placeholders
import { describe, expect, test } from "vitest";
import { judgeFields, judge as judgeOne } from "../test-support/judge-one.js";
import { java, SETTINGS, SPRING_PROJECT } from "../test-support/spring-project.js";
import { CONFLICT, checkFiles, EVERY_ENDPOINT, NOT_FOUND, testFixture } from "../test-support/stack-fixture.js";

const REFUSAL = 'return ResponseEntity.status(HttpStatus.CONFLICT).body(Map.of("error", "tool_on_loan"));';
const LOOKUP = "loans.findById(id).orElseThrow(() -> new NoSuchLoan(id))";
const OVERDUE = '@GetMapping({"/late", "/overdue"})';
const SHOW = "public Loan show(long loanId) { return service.find(loanId); }";

testFixture(SPRING_PROJECT, {
  drifts: [
    ["context-path: /api", "context-path: /shed", ...EVERY_ENDPOINT],
    ["VERSION = 1", "VERSION = 2", ...EVERY_ENDPOINT],
    ["@RestController\n", "", ...EVERY_ENDPOINT],
    [" implements LoanApi", "", ...EVERY_ENDPOINT],
    [', "/overdue"', "", "GET /loans/overdue"],
    [OVERDUE, `// ${OVERDUE}`, "GET /loans/overdue"],
    ["@PostMapping\n", "@PutMapping\n", "POST /loans"],
    ["RequestMethod.DELETE", "RequestMethod.PATCH", "DELETE /loans/{id}"],
    ["@ResponseStatus(HttpStatus.NO_CONTENT)", "", "DELETE /loans/{id} 204"],
    ["HttpStatus.CREATED", "HttpStatus.OK", "POST /loans 201"],
    ["HttpStatus.CONFLICT", "HttpStatus.BAD_REQUEST", CONFLICT],
    ['"tool_on_loan"', '"busy"', CONFLICT],
    [REFUSAL, "", CONFLICT],
    [LOOKUP, "loans.findById(id).orElse(null)", NOT_FOUND],
    ["Code.LOAN_NOT_FOUND", "Code.TOOL_RETIRED", NOT_FOUND],
    ["(HttpStatus.NOT_FOUND)", "(HttpStatus.GONE)", NOT_FOUND],
    ["@RestControllerAdvice", "", NOT_FOUND],
    [
      "return service.find(loanId);",
      "try { return service.find(loanId); } catch (ShedException e) { return null; }",
      NOT_FOUND,
    ],
    [SHOW, `${SHOW} @ExceptionHandler @ResponseStatus(HttpStatus.GONE) void gone(RuntimeException e) {}`, NOT_FOUND],
  ],
  doubts: [
    ["context-path: /api", "context-path: ${CONTEXT}", "POST /loans"],
    ["context-path: /api", "context-path: [", "POST /loans"],
    ["@RestController\n", '@RestController @Profile("dev")\n', "POST /loans"],
    ["@RestController\n", '@RestController @ConditionalOnProperty("loans.on")\n', "POST /loans"],
    ["@RestController\n", "@RestController @ConditionalOnBean(Desk.class)\n", "POST /loans"],
    ["@RestControllerAdvice", '@RestControllerAdvice @Profile("dev")', NOT_FOUND],
    ["@PostMapping\n", '@PostMapping(params = "kind=long")\n', "POST /loans"],
    ["@PostMapping\n", '@PostMapping(headers = "X-Version=2")\n', "POST /loans"],
    ["@PostMapping\n", "@PostMapping(consumes = MediaType.APPLICATION_XML_VALUE)\n", "POST /loans"],
    ["@PostMapping\n", '@PostMapping String draft() { return ""; } @PostMapping(params = "now")\n', "POST /loans 201"],
    [
      "    context-path: /api",
      "---\nspring.config.activate.on-profile: live\nserver:\n  servlet.context-path: /api",
      "POST /loans",
    ],
    ['"/v" + VERSION', "com.acme.Versions.CURRENT", "POST /loans"],
    ["implements LoanApi", "implements org.shed.generated.LoansApi", "GET /loans/{id}"],
    ["List<Loan> overdue() {", "List<Loan> overdue( {", "POST /loans"],
    ["this.code = code; }", "this.code = code;", NOT_FOUND],
    [REFUSAL, "com.acme.Guards.refuse(loan);", CONFLICT],
    ["HttpStatus.CONFLICT", "loan.hashCode()", CONFLICT],
    ['"tool_on_loan"', "loan.tool()", CONFLICT],
    ["class StoredLoans implements LoanService", "class StoredLoans", NOT_FOUND],
    ["@RestControllerAdvice", '@RestControllerAdvice("org.shed.admin")', NOT_FOUND],
    [
      "var problem =",
      "if (failure.getCause() != null) return ResponseEntity.badRequest().build(); var problem =",
      NOT_FOUND,
    ],
  ],
  refactors: [
    ['Map.of("error", "tool_on_loan")', '"""\n{"error": "tool_on_loan"}\n"""'],
    ['Map.of("error", "tool_on_loan")', JSON.stringify('{"error":"tool_on_loan"}')],
    ["context-path: /api", "contextPath: ${CONTEXT:/api}"],
    ["@PostMapping\n", '@PostMapping("")\n'],
    [
      "@PostMapping\n",
      '@PostMapping(consumes = MediaType.APPLICATION_JSON_VALUE, headers = "Accept=application/json")\n',
    ],
    ["@RestController\n", '@RestController @Profile({"dev", "!test"})\n'],
    ["@RestController\n", '@RestController @ConditionalOnProperty(name = "loans.on", matchIfMissing = true)\n'],
    [
      "@RestController\n",
      '@RestController @ConditionalOnProperty(prefix = "server.error", name = "include-message", havingValue = "always")\n',
    ],
    ["@PostMapping\n", '@RequestMapping("")\n'],
    ["@PostMapping\n", "@RequestMapping(method = {RequestMethod.PUT, RequestMethod.POST})\n"],
    [OVERDUE, '@org.springframework.web.bind.annotation.GetMapping("${paths.late:over}due")'],
    [OVERDUE, `@GetMapping("/**") String rest() { return ""; } ${OVERDUE}`],
    [REFUSAL, 'throw new ResponseStatusException(HttpStatus.CONFLICT, "tool_on_loan");'],
    [
      REFUSAL,
      'var body = new HashMap<String, Object>(); body.put("error", "tool_on_loan"); return ResponseEntity.status(409).body(body);',
    ],
    [
      REFUSAL,
      'return ResponseEntity.of(ProblemDetail.forStatusAndDetail(HttpStatus.CONFLICT, "tool_on_loan")).build();',
    ],
    ["new ResponseEntity<>(loan, HttpStatus.CREATED)", 'ResponseEntity.created(java.net.URI.create("/")).body(loan)'],
    ["() -> new NoSuchLoan(id)", "() -> { return new ShedException(Code.LOAN_NOT_FOUND, null); }"],
    [
      "class NoSuchLoan extends ShedException {\n  NoSuchLoan(long id) { super(Code.LOAN_NOT_FOUND,",
      '@ResponseStatus(code = HttpStatus.NOT_FOUND, reason = "loan_not_found")\nclass NoSuchLoan extends RuntimeException {\n  NoSuchLoan(long id) { super(',
    ],
    [REFUSAL, `var query = loan.tool(); ${"query = query.trim();".repeat(40)} ${REFUSAL}`],
    ["failure.getCode().getStatus()", "switch (failure.getCode()) { case LOAN_NOT_FOUND -> 404; default -> 500; }"],
    [
      SHOW,
      'public ResponseEntity<?> show(long id) { return Optional.ofNullable(cache).map(ResponseEntity::ok).orElseGet(this::absent); } ResponseEntity<?> absent() { return ResponseEntity.status(404).body("loan_not_found"); }',
    ],
  ],
});

async function judge(field, edits, added = {}) {
  const edit = (text) => Object.entries(edits).reduce((result, [before, after]) => result.replace(before, after), text);
  const files = Object.entries(SPRING_PROJECT).map(([path, text]) => [path, edit(text)]);
  const points = await checkFiles({ ...Object.fromEntries(files), ...added });
  return points.find((point) => point.field.replace("/api/v1", "") === field);
}

describe("a missing route", () => {
  const config = (body) => java("web/Config", `class Config { ${body} }`);
  const prefix = (predicate) =>
    config(`void paths(PathMatchConfigurer paths) { paths.addPathPrefix("/api", ${predicate}); }`);

  test.each([
    ["unchecked", "functional routes", config("RouterFunction<ServerResponse> routes() { return null; }")],
    ["mismatch", "functional routes in a comment", config("/* RouterFunction */")],
    ["unchecked", "a Kotlin controller", { "src/main/kotlin/Late.kt": "@RestController class Late" }],
    ["mismatch", "other Kotlin", { "src/main/kotlin/Late.kt": "data class Late(val days: Int)" }],
    ["passed", "a prefix for every controller", prefix("HandlerTypePredicate.forAnnotation(RestController.class)")],
    ["unchecked", "a prefix for some controllers", prefix("this::isPublic")],
    [
      "passed",
      "a properties file",
      { [SETTINGS.replace("yml", "properties")]: "# Paths\r\nserver.servlet.context-path = /api\r\n" },
    ],
    ["unchecked", "a profile", { [SETTINGS.replace(".yml", "-live.properties")]: "spring.mvc.servlet.path=/api" }],
    ["mismatch", "another module's settings", { [`admin/${SETTINGS}`]: "server.servlet.context-path: /api" }],
  ])("is %s given %s", async (outcome, _, added) => {
    expect(await judge("POST /loans", { "context-path: /api": "" }, added)).toMatchObject({ outcome });
  });

  test("is found through an annotation of the project's", async () => {
    const added = java("web/Resource", '@RestController @RequestMapping("/v1/loans") @interface Resource {}');
    const edits = { "@RestController\n": "@Resource\n", " implements LoanApi": "" };
    expect(await judge("POST /loans", edits, added)).toMatchObject({ outcome: "passed" });
  });
});

describe("an error that the handler does not give", () => {
  const filter = (body) =>
    java(
      "web/Gate",
      `import jakarta.servlet.*; import jakarta.servlet.http.*;
      class Gate implements Filter { void doFilter(HttpServletRequest in, HttpServletResponse out, FilterChain chain) { ${body} chain.doFilter(in, out); } }`,
    );
  const advice = (status) =>
    java(
      "web/Clashes",
      `import org.springframework.dao.DuplicateKeyException;
      @RestControllerAdvice class Clashes { @ExceptionHandler @ResponseStatus(HttpStatus.${status}) String clash(DuplicateKeyException e) { return "tool_on_loan"; } }`,
    );

  test.each([
    ["unchecked", "a filter that sends its status", filter("out.sendError(HttpServletResponse.SC_CONFLICT);")],
    ["unchecked", "a filter that hands the response on", filter("com.acme.Limits.check(out);")],
    ["mismatch", "a filter that sends another status", filter("out.setStatus(429);")],
    ["unchecked", "advice for a library's exception", advice("CONFLICT")],
    ["mismatch", "advice with another status", advice("GONE")],
  ])("is %s given %s", async (outcome, _, added) => {
    expect(await judge(CONFLICT, { [REFUSAL]: "" }, added)).toMatchObject({ outcome });
  });
});

describe("the reason of a ResponseStatusException", () => {
  const thrown = { [REFUSAL]: 'throw new ResponseStatusException(HttpStatus.CONFLICT, "tool_on_loan");' };
  const catchAll = {
    "record Problem":
      "@ExceptionHandler @ResponseStatus(HttpStatus.BAD_GATEWAY) void any(Exception e) {} record Problem",
  };

  test("is unchecked where Spring Boot leaves it out of the body", async () => {
    const point = await judge(CONFLICT, { ...thrown, "include-message: always": "" });
    expect(point).toMatchObject({ outcome: "unchecked", reason: expect.stringContaining("include-message") });
  });

  test.each([
    ["passed", "spring.mvc.problemdetails.enabled: true\nserver:"],
    ["mismatch", "server:"],
  ])("as a property of its problem detail is %s with %j", async (outcome, setting) => {
    const refusal =
      'var refusal = new ResponseStatusException(HttpStatus.CONFLICT); refusal.getBody().setProperty("code", "tool_on_loan"); throw refusal;';
    expect(await judge(CONFLICT, { [REFUSAL]: refusal, "server:": setting })).toMatchObject({ outcome });
  });

  test("is lost to advice that catches every exception", async () => {
    expect(await judge(CONFLICT, { ...thrown, ...catchAll })).toMatchObject({ outcome: "mismatch" });
  });

  test("is out of reach of another app's advice", async () => {
    const added = {
      ...java("web/App", "@SpringBootApplication class App {}"),
      "admin/src/main/java/Admin.java": `@SpringBootApplication @RestControllerAdvice class Admin { ${catchAll["record Problem"]}() {} }`,
    };
    expect(await judge(CONFLICT, thrown, added)).toMatchObject({ outcome: "passed" });
  });

  test("is kept by advice that extends Spring's own", async () => {
    const parent = { "class Failures": "class Failures extends ResponseEntityExceptionHandler" };
    expect(await judge(CONFLICT, { ...thrown, ...catchAll, ...parent })).toMatchObject({ outcome: "passed" });
  });
});

test("leaves an endpoint unchecked whose route differs by a trailing slash", async () => {
  expect(await judge("POST /loans", { "@PostMapping\n": '@PostMapping("/")\n' })).toMatchObject({
    outcome: "unchecked",
    reason: expect.stringContaining("trailing slash"),
  });
});

test("a renamed flag may also be sent under the name of its Lombok getter", async () => {
  const loan = java(
    "loans/Loan",
    '@lombok.Getter public class Loan { @JsonProperty("isLate") private boolean isLate; }',
  );
  const fields = { body: ["isLate: boolean", "late: boolean"] };
  expect(await judgeFields({ ...SPRING_PROJECT, ...loan }, "GET /api/v1/loans/{id}", "200", fields)).toEqual([
    "passed",
    "unchecked",
  ]);
});

test("a generated interface may have the mappings, even in a project whose packages lie below Spring's", async () => {
  const files = {
    "src/main/java/Loans.java": `package org.springframework.shed.web;
      import org.springframework.shed.generated.LoansApi; import org.springframework.web.bind.annotation.*;
      @RestController class Loans implements LoansApi {}`,
  };
  expect(await judgeOne(files, "GET /loans")).toEqual({ route: "unchecked" });
});

describe("code beside the controllers", () => {
  const LOANS = java(
    "web/Loans",
    `record Loan(int toolId) {}
    @RestController class Loans { @GetMapping("/loans") Loan show() { return new Loan(1); } }`,
  );
  const MAPPER = "ObjectMapper make() { return new ObjectMapper().setPropertyNamingStrategy(SNAKE_CASE); }";
  const OWN = java("web/Billing", `class Billing { static ${MAPPER} }`);

  test.each([
    ["passed", "a client's own", OWN],
    ["unchecked", "a bean", java("web/Setup", `class Setup { @Bean ${MAPPER} }`)],
    [
      "unchecked",
      "made for a bean",
      { ...OWN, ...java("web/Setup", "class Setup { @Bean ObjectMapper a() { return Billing.make(); } }") },
    ],
  ])("leaves a field %s where a mapper that renames is %s", async (outcome, _, added) => {
    const outcomes = await judgeOne({ ...LOANS, ...added }, "GET /loans", ["200"], { body: ["toolId: integer"] });
    expect(outcomes["200 body.toolId"]).toBe(outcome);
  });

  test.each([
    ["unchecked", '@Path("/tools") class'],
    ["mismatch", '@Path("/fees") class'],
    ["unchecked", "@Path(FEES) class"],
    ["mismatch", '@Path("/tools") @RegisterRestClient interface'],
  ])("leaves GET /tools %s beside JAX-RS's %s", async (outcome, head) => {
    const resource = java("web/Other", `import jakarta.ws.rs.Path;\n${head} Other {}`);
    expect(await judgeOne({ ...LOANS, ...resource }, "GET /tools")).toEqual({ route: outcome });
  });
});
