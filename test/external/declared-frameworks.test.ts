// The real frameworks are the oracle for what is read from declarations: their route tables, statuses and fields.
// scripts/install-declared-frameworks.sh installs them. Requests are made in process, or on loopback.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { listRoutes } from "@gatewright/routes";
import { expect, test } from "vitest";
import { ASPNET_APP } from "../support/apps/aspnet.js";
import { DJANGO_APP } from "../support/apps/django.js";
import { LARAVEL_APP, LARAVEL_MODELS_APP } from "../support/apps/laravel.js";
import { RAILS_APP, RAILS_MODELS_APP } from "../support/apps/rails.js";
import { SPRING_APP } from "../support/apps/spring.js";
import { REPO_ROOT } from "../support/cli.js";
import { createFolder, writeFiles } from "../support/project.js";

const DOTNET = join(REPO_ROOT, ".tools/dotnet/lib/dotnet");

// Each driver reads [method, path, body] from requests.json, and prints the framework's routes and its responses.
const DJANGO = `import django, json, logging, os, re
os.environ["DJANGO_SETTINGS_MODULE"] = "shed.settings"
django.setup()
logging.disable()
from django.core.management import call_command
from django.test import Client
from django.urls import get_resolver
from django.utils.regex_helper import normalize
from lending.models import Tool
call_command("migrate", run_syncdb=True, verbosity=0)
def ask(method, path, body):
    Tool.objects.get_or_create(id=7, defaults={"name": "saw", "kind": "saw"})
    response = Client().generic(method, path, json.dumps(body), "application/json")
    if response.status_code in (301, 404) and not path.endswith("/"): return ask(method, path + "/", body)
    return [response.status_code, response.content.decode()]
def walk(patterns, prefix):
    for one in patterns:
        regex = prefix + one.pattern.regex.pattern.lstrip("^")
        if hasattr(one, "url_patterns"): yield from walk(one.url_patterns, regex)
        elif "(?:opening" in regex: yield from ["/opening-time", "/closing-time"]
        else: yield "/" + re.sub(r"%\\(\\w+\\)s", "{}", normalize(regex)[0][0])
methods = ["GET", "POST", "PUT", "PATCH", "DELETE"]
routes = [[m, path] for path in walk(get_resolver().url_patterns, "") for m in methods if ask(m, path.replace("{}", "7"), {})[0] != 405]
print(json.dumps({"routes": routes, "responses": [ask(*one) for one in json.load(open("requests.json"))]}))
`;

const RAILS = `require "logger"
require "rails"
require "action_controller/railtie"
has_models = File.exist?("db/schema.rb")
ENV["DATABASE_URL"] = "sqlite3:shed.db"
%w[active_record/railtie action_view/railtie jbuilder active_model_serializers].each { |name| require name } if has_models
class Shed < Rails::Application
  config.load_defaults Rails::VERSION::STRING.to_f
  config.root = __dir__
  config.eager_load = false
  config.secret_key_base = "none"
  config.logger = Logger.new(nil)
  config.hosts.clear
end
Shed.initialize!
if has_models
  ActiveRecord::Schema.verbose = false
  ActiveModelSerializers.logger = Logger.new(nil)
  %w[schema seeds].each { |name| load "db/#{name}.rb" }
end
routes = Rails.application.routes.routes.reject { |route| route.internal || route.path.spec.to_s.start_with?("/rails") }.flat_map do |route|
  path = route.path.spec.to_s.sub("(.:format)", "")
  route.verb.split("|").product([path.gsub(/[()]/, ""), path.gsub(/\\(.*?\\)/, "")].map { |one| one.gsub(/:\\w+/, "{}") })
end
responses = JSON.parse(File.read("requests.json")).map do |method, path, body|
  response = Rack::MockRequest.new(Rails.application).request(method, path.sub("/7/hours", "/en/hours"), input: body.to_json, "CONTENT_TYPE" => "application/json")
  [response.status, response.body]
end
puts({ routes: routes, responses: responses }.to_json)
`;

const LARAVEL = `<?php
error_reporting(E_ALL & ~E_DEPRECATED);
require "Illuminate/autoload.php";
spl_autoload_register(fn ($name) => str_starts_with($name, "App\\\\") && require "app/" . strtr(substr($name, 4), "\\\\", "/") . ".php");
$app = new Illuminate\\Foundation\\Application(getcwd());
$app->instance("config", new Illuminate\\Config\\Repository(["app" => ["locale" => "en"], "view" => ["paths" => [], "compiled" => "."],
    "database" => ["default" => "own", "connections" => ["own" => ["driver" => "sqlite", "database" => ":memory:"]]]]));
$app->instance("request", Illuminate\\Http\\Request::create("/"));
Illuminate\\Support\\Facades\\Facade::setFacadeApplication($app);
foreach (["Database\\\\Database", "Pagination\\\\Pagination", "Filesystem\\\\Filesystem", "Translation\\\\Translation", "Validation\\\\Validation", "View\\\\View", "Foundation\\\\Providers\\\\Foundation"] as $name)
    $app->register("Illuminate\\\\{$name}ServiceProvider");
$app->register(App\\Providers\\RouteServiceProvider::class);
$app->boot();
foreach (glob("database/migrations/*") as $file) (require $file)->up();
foreach (glob("database/seed.php") as $file) require $file;
$routes = $responses = [];
foreach ($app["router"]->getRoutes() as $route)
    foreach (array_diff($route->methods(), ["HEAD"]) as $method) $routes[] = [$method, "/" . $route->uri()];
foreach (json_decode(file_get_contents("requests.json")) as [$method, $path, $body]) {
    $request = Illuminate\\Http\\Request::create($path, $method, [], [], [], ["CONTENT_TYPE" => "application/json"], json_encode($body));
    $app->instance("request", $request);
    try { $response = $app["router"]->dispatch($request); $responses[] = [$response->getStatusCode(), $response->getContent()]; }
    catch (Illuminate\\Validation\\ValidationException $error) { $responses[] = [$error->status, ""]; }
}
echo json_encode(compact("routes", "responses"));
`;

const ASPNET = `app.Urls.Add("http://127.0.0.1:0");
await app.StartAsync();
var routes = app.Services.GetRequiredService<EndpointDataSource>().Endpoints.OfType<RouteEndpoint>()
    .SelectMany(one => (one.Metadata.GetMetadata<HttpMethodMetadata>()?.HttpMethods ?? []).Select(method => new[] { method,
        "/" + one.RoutePattern.RequiredValues.Aggregate(one.RoutePattern.RawText.TrimStart('/'), (text, pair) =>
            System.Text.RegularExpressions.Regex.Replace(text, "{" + pair.Key + "(=\\\\w+)?}", $"{pair.Value}")) }));
var client = new HttpClient(new HttpClientHandler { UseProxy = false }) { BaseAddress = new Uri(app.Urls.First()) };
var responses = new List<object[]>();
foreach (var one in System.Text.Json.Nodes.JsonNode.Parse(File.ReadAllText("requests.json")).AsArray()) {
    var response = await client.SendAsync(new HttpRequestMessage(new HttpMethod((string)one[0]), (string)one[1]) { Content = JsonContent.Create(one[2]) });
    responses.Add([(int)response.StatusCode, await response.Content.ReadAsStringAsync()]);
}
Console.WriteLine(System.Text.Json.JsonSerializer.Serialize(new { routes, responses }));
`;

// Debian has Spring 4.3 and no Spring Boot, so the context is made by hand and asked through MockMvc.
const SPRING = `import com.fasterxml.jackson.databind.*;
import java.util.*;
import org.springframework.http.HttpMethod;
import org.springframework.test.web.servlet.request.MockMvcRequestBuilders;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;
import org.springframework.web.context.support.AnnotationConfigWebApplicationContext;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

public class Ask {
  public static void main(String[] args) throws Exception {
    AnnotationConfigWebApplicationContext context = new AnnotationConfigWebApplicationContext();
    context.setServletContext(new org.springframework.mock.web.MockServletContext());
    context.register(RequestMappingHandlerMapping.class);
    context.scan("shed");
    context.refresh();
    List<Object> routes = new ArrayList<>(), responses = new ArrayList<>();
    context.getBean(RequestMappingHandlerMapping.class).getHandlerMethods().keySet().forEach(info ->
      info.getMethodsCondition().getMethods().forEach(method ->
        info.getPatternsCondition().getPatterns().forEach(path -> routes.add(Arrays.asList(method, path)))));
    ObjectMapper json = new ObjectMapper();
    org.springframework.test.web.servlet.MockMvc app = MockMvcBuilders
      .standaloneSetup(context.getBeansWithAnnotation(org.springframework.stereotype.Controller.class).values().toArray()).build();
    for (JsonNode one : json.readTree(new java.io.File("requests.json"))) {
      org.springframework.mock.web.MockHttpServletResponse response = app
        .perform(MockMvcRequestBuilders.request(HttpMethod.valueOf(one.get(0).asText()), one.get(1).asText())
          .contentType("application/json").content(one.get(2).toString())).andReturn().getResponse();
      responses.add(Arrays.asList(response.getStatus(), response.getContentAsString()));
    }
    System.out.println(json.createObjectNode().putPOJO("routes", routes).putPOJO("responses", responses));
  }
}
`;
const JARS = [
  ..."core beans context aop expression web web.servlet test".split(" ").map((name) => `spring3-${name}`),
  ..."core databind annotations".split(" ").map((name) => `jackson-${name}`),
  ..."servlet-api el-api jasper-el".split(" ").map((name) => `tomcat9-${name}`),
  ..."commons-logging hibernate-validator geronimo-validation-1.1-spec jboss-logging classmate".split(" "),
].map((name) => `/usr/share/java/${name}.jar`);
const CLASS_PATH = ["-cp", ["out", ...JARS].join(":")];

const STACKS = [
  {
    name: "Spring",
    files: SPRING_APP,
    driver: { "Ask.java": SPRING },
    commands: [
      ["/usr/bin/javac", ...CLASS_PATH, "--release", "8", "-g", "-d", "out", "Ask.java", ...Object.keys(SPRING_APP)],
      ["/usr/bin/java", ...CLASS_PATH, "Ask"],
    ],
    doubted: ["/tools/reset"],
  },
  {
    name: "Rails with models",
    files: RAILS_MODELS_APP,
    driver: { "ask.rb": RAILS },
    commands: [["/usr/bin/ruby", "ask.rb"]],
  },
  {
    name: "Laravel with models",
    files: LARAVEL_MODELS_APP,
    driver: { "ask.php": LARAVEL },
    commands: [["/usr/bin/php", "ask.php"]],
  },
  { name: "Django", files: DJANGO_APP, driver: { "ask.py": DJANGO }, commands: [["/usr/bin/python3", "ask.py"]] },
  { name: "Rails", files: RAILS_APP, driver: { "ask.rb": RAILS }, commands: [["/usr/bin/ruby", "ask.rb"]] },
  { name: "Laravel", files: LARAVEL_APP, driver: { "ask.php": LARAVEL }, commands: [["/usr/bin/php", "ask.php"]] },
  {
    name: "ASP.NET",
    files: ASPNET_APP,
    driver: {
      "Program.cs": ASPNET_APP["Program.cs"].replace("app.Run();", () => ASPNET),
      "nuget.config": "<configuration><packageSources><clear /></packageSources></configuration>",
    },
    commands: [
      [`${DOTNET}/dotnet`, "build", "--disable-build-servers", "-p:RunAnalyzers=false", "--output", "out"],
      [`${DOTNET}/dotnet`, "out/Shed.dll", "--Logging:LogLevel:Default=None"],
    ],
  },
];

function makeValue({ types: [type] = ["string"], enum: values, properties = {} }) {
  const fields = Object.entries(properties).map(([name, shape]) => [name, makeValue(shape)]);
  return (
    values?.[0] ??
    { string: "7", integer: 7, number: 7, boolean: true, array: [], object: Object.fromEntries(fields) }[type]
  );
}

function expectShape(value, { types, properties, hasAllProperties, items }, where) {
  if (value === null) return;
  const type = Array.isArray(value) ? "array" : Number.isInteger(value) ? "integer" : typeof value;
  if (types) expect(types.includes("number") ? [...types, "integer"] : types, where).toContain(type);
  if (hasAllProperties) expect(Object.keys(value).sort(), where).toEqual(Object.keys(properties).sort());
  for (const [name, shape] of Object.entries(properties ?? {})) expectShape(value[name], shape, `${where} ${name}`);
  if (items && value.length > 0) expectShape(value[0], items, `${where} []`);
}

test.each(STACKS)(
  "$name lists and answers what is read",
  { timeout: 240_000 },
  async ({ files, driver, commands, doubted = [] }) => {
    const cwd = createFolder(files);
    const { routes, doubts } = await listRoutes({ cwd });
    expect(doubts.map(({ path }) => path)).toEqual(doubted);
    const cases = routes.flatMap(({ method, path, request, responses }) => {
      const successes = responses.filter(({ status }) => status < 300);
      expect(successes, `${method} ${path}`).toHaveLength(1);
      const body = makeValue(request.body ?? { types: ["object"] });
      const lacking = Object.entries(request.body?.properties ?? {})
        .filter(([, { required }]) => required !== undefined)
        .map(([name, { required }]) => ({ sent: { ...body, [name]: undefined }, isRefused: required }));
      return [{ sent: body }, ...lacking].map((one) => ({ ...one, method, path, success: successes[0] }));
    });
    const requests = cases.map(({ method, path, sent }) => [method, path.replace(/\{\w*\}/g, "7"), sent]);
    writeFiles(cwd, { ...driver, "requests.json": JSON.stringify(requests) });
    const env = {
      PATH: "/usr/bin:/bin",
      HOME: cwd,
      DOTNET_ROOT: DOTNET,
      DOTNET_CLI_TELEMETRY_OPTOUT: "1",
      DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: "1",
      DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
    };
    const outputs = commands.map(([program, ...args]) =>
      execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" }),
    );
    const real = JSON.parse(outputs.at(-1));

    const list = (pairs) =>
      [
        ...new Set(pairs.map(([method, path]) => `${method} ${path.replace(/\{[^}]*\}/g, "{}").replace(/\/+$/, "")}`)),
      ].sort();
    expect(list(routes.map(({ method, path }) => [method, path]))).toEqual(list(real.routes));
    expect(cases.filter(({ isRefused }) => isRefused).length).toBeGreaterThan(0);
    for (const [index, { isRefused, success }] of cases.entries()) {
      const [status, text] = real.responses[index];
      const where = JSON.stringify(requests[index]);
      expect(isRefused ? [400, 422] : [success.status], `${where} ${text.slice(0, 200)}`).toContain(status);
      if (!isRefused && success.body) expectShape(JSON.parse(text), success.body, where);
    }
  },
);
