// Libraries that add routes or middleware with no line in the app.
import { expect, test } from "vitest";
import { ASPNET_APP } from "../../../../test/support/apps/aspnet.js";
import { DJANGO_APP } from "../../../../test/support/apps/django.js";
import { LARAVEL_APP } from "../../../../test/support/apps/laravel.js";
import { RAILS_APP } from "../../../../test/support/apps/rails.js";
import { edit, judge, judgeFields } from "./test-support/judge-one.js";

const gem = (name, code = "") => ({
  ...RAILS_APP,
  Gemfile: `gem "${name}"`,
  [`vendor/bundle/ruby/3.4.0/gems/${name}-1.0.0/lib/main.rb`]: `app.middleware.use Own\n${code}`,
});
const composer = (description, installed = {}) => ({
  ...LARAVEL_APP,
  "composer.json": '{ "require": { "acme/kit": "^1" } }',
  "composer.lock": JSON.stringify({ packages: [{ name: "acme/kit", description, extra: { laravel: {} } }] }),
  ...Object.fromEntries(Object.entries(installed).map(([path, code]) => [`vendor/acme/kit/${path}`, `<?php ${code}`])),
});
const pushing = (code) =>
  composer("", {
    "src/KitProvider.php": "$kernel->pushMiddleware(Own::class);",
    "src/Middleware/Own.php": `$response = $next($request); ${code}`,
  });
const services = (call) => ({ ...ASPNET_APP, "SetUp.cs": `class SetUp { void Run() { services.${call}(); } }` });
const maven = (group, name) => ({
  "pom.xml": `<dependency>\n<groupId>${group}</groupId>\n<artifactId>${name}</artifactId></dependency>`,
  "src/main/java/Loans.java": `import org.springframework.web.bind.annotation.*;
record Loan(int id) {}
@RestController class Loans { @PostMapping("/api/v1/loans") @ResponseStatus(HttpStatus.CREATED) Loan lend() { return new Loan(1); } }`,
});

test.each([
  ["unchecked", "a gem that is named for it", gem("json_key_transformer_middleware")],
  ["unchecked", "a gem that is seen to rename", gem("tidy", "JSON.generate(JSON.parse(a).transform_keys(&:camelize))")],
  ["mismatch", "a gem that sets headers", gem("tidy", "headers.merge(A)")],
  ["unchecked", "a package that is seen to wrap", pushing("$response->setData(['envelope' => 1]);")],
  ["mismatch", "a package that sets headers", pushing("$response->header('a', 1);")],
  ["unchecked", "a package that says it wraps", composer("Wraps your API responses")],
  ["mismatch", "a package that says it sums", composer("Sums")],
  ["unchecked", "a result filter", services("AddInjectWithUnifyResult")],
  ["mismatch", "other services", services("AddResponseCompression")],
  ["unchecked", "a starter that wraps", maven("com.feiniaojin", "graceful-response")],
  ["unchecked", "a company's web starter", maven("com.acme", "acme-web-starter")],
  ["mismatch", "a usual starter", maven("org.springdoc", "springdoc-openapi-starter-webmvc-ui")],
])("a field that the handler lacks is %s with %s", async (outcome, _, files) => {
  expect(await judgeFields(files, "POST /api/v1/loans", "201", { body: ["envelope"] })).toEqual([outcome]);
});

const django = (more) => ({
  ...edit(DJANGO_APP, "urlpatterns = [", 'urlpatterns = [path("", include("kit.urls")), '),
  ...more,
});

test.each([
  [
    "a Laravel package",
    composer("", { "routes/api.php": "Route::middleware('api')->get('loans/{id}/audit', A::class);" }),
  ],
  [
    "a prefix in its configuration",
    composer("", {
      "config/main.php": "return ['uri' => 'audit'];",
      "src/KitProvider.php": "Route::get('/', A::class);",
    }),
  ],
  [
    "a Django library",
    django({
      ".venv/lib/python3.13/site-packages/kit/urls.py": 'urlpatterns = [path("api/v1/loans/<int:pk>/audit/", audit)]',
    }),
  ],
  ["its setting", django({ "kit_settings.py": 'KIT = {"URL": "api/v1/loans/7/audit"}' })],
])("a path that %s shows is unchecked, and its neighbour is still missing", async (_, files) => {
  expect(await judge(files, "GET /api/v1/loans/7/audit")).toEqual({ route: "unchecked" });
  expect(await judge(files, "GET /api/v1/loans/7/notes")).toEqual({ route: "mismatch" });
});
