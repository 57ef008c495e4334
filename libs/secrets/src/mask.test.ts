import { join } from "node:path";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { createFolder } from "../../../test/support/project.js";
import {
  learnEnvFiles,
  learnSecret,
  learnSecrets,
  maskData,
  maskKnownSecrets,
  maskSecrets,
  readEnvFiles,
} from "./index.js";

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["postgres://app:p@ss@db.invalid/app", "postgres://app:***@db.invalid/app"],
  ["redis://:hunter2@cache.invalid", "redis://:***@cache.invalid"],
  ["https://0123456789abcdef0123456789@git.invalid/a", "https://***@git.invalid/a"],
  ["GET /a?page=2&access_token=a1b2c3d4e5&x=1", "GET /a?page=2&access_token=***&x=1"],
  ["jdbc:postgresql://h/db?user=a&password=plain", "jdbc:postgresql://h/db?user=a&password=***"],
  ["-H 'authorization: Bearer t0ken-1'", "-H 'authorization: Bearer ***'"],
  ['{\\"Authorization\\":\\"Basic YWxhZGRpbjpvcGVu\\"}', '{\\"Authorization\\":\\"Basic ***\\"}'],
  ["'X-Api-Key' => 'k-123456789'", "'X-Api-Key' => '***'"],
  ["Set-Cookie: sid=s%3Aabcdef123; Path=/", "Set-Cookie: sid=***; Path=/"],
  ["host=db user=app password=pw1 dbname=app", "host=db user=app password=*** dbname=app"],
  ["dial app:pw1@tcp(db:3306)/app", "dial app:***@tcp(db:3306)/app"],
  [`sent Basic ${btoa("ann:clay")}`, "sent Basic ***"],
  ["got eyJhbGciOiJub25lIn0.eyJzdWIiOiJtYWRlLXVwIn0.c2ln!", "got ***!"],
])("masks the credential in %s", (text, masked) => expect(maskSecrets(text)).toBe(masked));

test.each([
  "Authorization: required for owners",
  "Authorization: Bearer <token>",
  "Authorization: issue-12 AC-1 only owners fire the kiln",
  "tests/test_kiln.py::TestAuthorization::test_owner_only",
  "Basic authentication/authorization is out of scope",
  "http://localhost:3000?mail=a@b.invalid",
  "ssh://git@git.invalid/a",
  "GET /reset?token={token}",
])("leaves %s", (text) => expect(maskSecrets(text)).toBe(text));

test("masks secret-looking variables in the forms that programs print", () => {
  vi.stubEnv("KILN_API_KEY", 'made"up&key/1');
  vi.stubEnv("STORE", "mysql://kiln:made%40upword@db.invalid/kiln");
  const printed = 'made"up&key/1 made\\"up&key/1 made%22up%26key%2F1 made&quot;up&amp;key/1 made@upword';
  expect(maskKnownSecrets(printed)).toBe("*** *** *** *** ***");
});

test.each([
  [{ KILN_TOKEN: "short" }, "short"],
  [{ POSTGRES_PASSWORD: "postgres" }, "postgres"],
  [{ DB_PASSWORD: "potteries", DB_USER: "potteries" }, "potteries"],
  [{ AUTH_GUARD: "customer" }, "customer"],
  [{ VITE_TOKEN_KEY: "access_token" }, "access_token"],
  [{ SEARCH_INDEX_KEY: "crockery" }, "crockery"],
  [{ AUTH_PASSWORD_RESET_TOKEN_TABLE: "password_reset_tokens" }, "password_reset_tokens"],
  [{ TOKEN_EXPIRES_IN: "86400000" }, "86400000"],
  [{ PASSWORD_RESET_ROUTE: "/api/v1/reset-password" }, "POST /api/v1/reset-password"],
  [{ AUTH_ORIGIN: "http://localhost:3000" }, "http://localhost:3000/pots"],
  [{ STORE: "postgres://app:stoneware@db.invalid/stoneware?ssl=1" }, "GET /stoneware"],
  [{ SORT_KEY: "created_at" }, "created_at"],
  [{ TOKEN_URL: "https://login.invalid" }, "https://login.invalid"],
  [{ GIT_AUTHOR_NAME: "A. Potter" }, "A. Potter"],
  [{ KILN_CREDENTIALS: process.cwd() }, process.cwd()],
])("%o is no secret", (env, text) => {
  learnSecrets(env);
  expect(maskKnownSecrets(text)).toBe(text);
});

test.each([
  ["postgres://kiln:clay@db.invalid/kiln", "clay"],
  ["postgres://kiln:changeme@db.invalid/kiln", "changeme"],
  ["postgres://kiln:a/b@db.invalid/kiln", "a/b"],
  ["kiln:clay@tcp(db.invalid)/kiln", "clay"],
  ["Server=db.invalid;Password=clay;", "clay"],
])("the plain word in %s is masked where it stands as a credential, and only there", (address, password) => {
  vi.stubEnv("STORE", address);
  const places = [
    "{ password: '@' }",
    '\\"dbPass\\":\\"@\\"',
    "PGPASSWORD=@ psql",
    "--password @",
    "-u kiln:@",
    "Bearer @",
  ];
  for (const text of [address, ...places.map((place) => place.replace("@", password))])
    expect(maskKnownSecrets(text)).toBe(text.replace(password, "***"));
  const prose = `the ${password} pots, key: ${password}, /srv/${password}/a, password: ${password}s`;
  expect(maskKnownSecrets(prose)).toBe(prose);
});

test("a short variable is masked after its own name, and a flag is not", () => {
  vi.stubEnv("KILN_PASSWORD", "glaze");
  vi.stubEnv("KILN_AUTH", "true");
  expect(maskKnownSecrets("KILN_PASSWORD: 'glaze', KILN_AUTH=true, token: glaze")).toBe(
    "KILN_PASSWORD: '***', KILN_AUTH=true, token: glaze",
  );
});

test.each(["hunter2", "p@ss!", "a/b#c", "xkqzvb", "aXbYcZ"])(
  "%s is masked as a word, and in no path or id",
  (value) => {
    vi.stubEnv("KILN_PASSWORD", value);
    for (const text of ["login failed for @.", "@", "'@'", "a\\n@\\n", "\x1b[31m@\x1b[0m", "as%20@", "mysql -p@ kiln"])
      expect(maskKnownSecrets(text.replace("@", value))).toBe(text.replace("@", "***"));
    const others = "src/@/a.js @.test.js run-@ @_id x@ @0".replaceAll("@", value);
    expect(maskKnownSecrets(others)).toBe(others);
  },
);

test.each(["test", "Admin", "3600", "15m", "v1.2", "HS256", "oauth2", "SHOP-7", "userId", "user_id", "a1", "-----"])(
  "%s cannot be told from ordinary text",
  (value) => {
    vi.stubEnv("KILN_KEY", value);
    expect(maskKnownSecrets(`saw ${value} twice`)).toBe(`saw ${value} twice`);
  },
);

test("a value is masked in any encoding, and where a runner has cut it", () => {
  const value = "k1ln's é/glaze&fire(9)-0a7f3c";
  vi.stubEnv("KILN_TOKEN", value);
  const printed = [
    new URLSearchParams({ "": value }).toString().slice(1),
    encodeURIComponent(encodeURIComponent(value)),
    String.raw`k1ln\'s \u00e9\/glaze\\u0026fire(9)-0a7f3c`,
    "k1ln&#39;s é&#x2F;glaze&amp;fire(9)-0a7f3c",
  ];
  expect(printed.map((text) => maskKnownSecrets(text))).toEqual(["***", "***", "***", "***"]);
  for (const user of ["a:", "ab:", "abc:"])
    expect(maskKnownSecrets(Buffer.from(user + value).toString("base64"))).toMatch(/^.{4,8}\*{3}.{0,4}$/);
  expect(maskKnownSecrets("'k1ln's é/g...(9)-0a7f3c' and 'k1ln's é…', wait...")).toBe(
    "'***...***' and '***…', wait...",
  );
});

test("colours inside a value hide nothing, and stay elsewhere", () => {
  learnSecret(btoa("ann:gl4ze-f1re"));
  const texts = ["got gl4ze-\x1b[7mf1re\x1b[27m", "\x1b[31mgot\x1b[0m", "authorization: \x1b[32m't0ken-2'"];
  expect(texts.map((text) => maskSecrets(text))).toEqual(["got ***", texts[1], "authorization: '***'"]);
});

test("env files are read all over the project, but not samples or a dependency's", () => {
  const root = createFolder({
    "gatewright.yaml": "",
    ".env": "export ROOT_TOKEN='r00t'",
    ".env.example": "API_TOKEN=samp1e",
    "apps/api/.env.test": "DB_PASSWORD=ap1pw",
    "apps/web/a.js": "",
    "node_modules/a/.env": "A_TOKEN=0ther",
  });
  learnEnvFiles(join(root, "apps/web"));
  expect(maskKnownSecrets("r00t ap1pw samp1e 0ther")).toBe("*** *** samp1e 0ther");
});

test("an env file is no sample for holding such a word inside another", () => {
  learnEnvFiles(createFolder({ "district.env": "DB_PASSWORD=d1str1ct" }));
  expect(maskKnownSecrets("saw d1str1ct")).toBe("saw ***");
});

test("a password that is part of the project's path garbles no path", () => {
  const cwd = vi.spyOn(process, "cwd").mockReturnValue("/srv/porcelain-api");
  learnSecrets({ DB_PASSWORD: "porcelain" });
  cwd.mockRestore();
  expect(maskKnownSecrets("/srv/porcelain-api/a.js DB_PASSWORD=porcelain")).toBe(
    "/srv/porcelain-api/a.js DB_PASSWORD=***",
  );
});

test.each([
  { AUTH_HEADER: "Bearer openwide" },
  { AUTH_HEADER: "k9f3-71xq-88ab" },
  { AZURE_STORAGE_KEY: "/q8Zr/Xw3kLm9Tz" },
  { SLACK_WEBHOOK_URL: "https://hooks.invalid/services/t0a1/x9k2m4q7" },
  { DB_PASSWORD_PROD: "correct-horse-battery" },
])("%o is a secret, though it looks like a setting", (env) => {
  learnSecrets(env);
  expect(maskKnownSecrets(`saw ${Object.values(env)[0]}`)).toBe("saw ***");
});

test("an env file is read past lines that set nothing, and a value keeps its #", () => {
  const lines = ["use flake", "export A=1", "  ", "# The password", "B = x#y # note", 'C="a\\"b\\nc"', "D= # none"];
  const root = createFolder({ ".envrc": [...lines, "E='1", "F=2'", "#G=3"].join("\r\n") });
  expect(readEnvFiles(root).get(".envrc")).toEqual({ A: "1", B: "x#y", C: 'a"b\nc', D: "", E: "1\r\nF=2" });
});

test("a key of several lines is masked a line at a time", () => {
  learnSecret("-----BEGIN KEY-----\nbWFkZSB1cCBmb3IgYSB0ZXN0\n-----END KEY-----");
  expect(maskSecrets("+ bWFkZSB1cCBmb3IgYSB0ZXN0")).toBe("+ ***");
});

test("masked JSON is still JSON, and holds no known secret", () => {
  const lead = fc.constantFrom("", "authorization: ", "Cookie: a=", "x://u:", "?token=", "Bearer 1");
  const property = fc.property(
    lead,
    fc.string(),
    fc.stringMatching(/^[a-z]{4}\d[!-~]{5,20}$/),
    (start, rest, secret) => {
      vi.stubEnv("KILN_SECRET", secret);
      const data = { text: `${start}${rest} ${secret}` };
      expect(JSON.parse(maskSecrets(JSON.stringify(data))).text).not.toContain(secret);
      expect(maskData([data])[0].text).not.toContain(secret);
    },
  );
  fc.assert(property, { seed: 13, numRuns: 200 });
});
