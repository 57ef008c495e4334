// Other ways to write the example that keep its behaviour. Rows are as in drifts.js; an empty text makes a new file.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are source code
import { APP, CLIENT, DOWN, inFile, ROUTES, TOOLS_DOWN, TOOLS_UP, UP, VALIDATE } from "./files.js";

const REFUSAL = /return response\.status\((\d+)\)\.json\(\{ error: ("\w+") \}\)/g;
const END = /$/;

export const REFACTORS = [
  ...inFile(UP, [
    [
      "other spellings of types, defaults and checks",
      "days integer NOT NULL DEFAULT 7 CHECK (days BETWEEN 1 AND 14)",
      '"days" INT4 default (3 + 4) not null check (days > 0) check (days < 15)',
      [UP, "varchar(60)", "character varying (60)"],
      [UP, "timestamptz", "timestamp with time zone NULL"],
    ],
    [
      "a check in place of the enum",
      /CREATE TYPE.*/,
      "",
      [UP, "status loan_status", "status text CHECK (status IN ('out', 'returned'))"],
      [DOWN, /DROP TYPE.*/, ""],
    ],
    [
      "keys added afterwards, in a transaction",
      / PRIMARY KEY| REFERENCES tools \(id\)/g,
      "",
      [UP, /^/, "BEGIN;\n"],
      [
        UP,
        END,
        "ALTER TABLE public.loans ADD PRIMARY KEY (id), ADD FOREIGN KEY (tool_id) REFERENCES tools;\nCOMMIT;\n",
      ],
    ],
    [
      "the index in a migration of its own",
      /CREATE INDEX.*/,
      "",
      ["migrations/003_due.up.sql", "", "CREATE INDEX CONCURRENTLY by_due ON loans USING btree (due_on);\n"],
      ["migrations/003_due.down.sql", "", "DROP INDEX CONCURRENTLY IF EXISTS by_due;\n"],
    ],
    [
      "goose markers",
      /^/,
      "-- +goose Up\n",
      [UP, END, "-- +goose Down\nDROP TABLE loans;\nDROP TYPE loan_status;\n"],
      [DOWN, /.*/s, null],
      [TOOLS_UP, /.*/s, "-- +goose Up\n$&-- +goose Down\nDROP TABLE tools;\n"],
      [TOOLS_DOWN, /.*/s, null],
    ],
    [
      "CRLF and a byte order mark",
      /\n/g,
      "\r\n",
      [UP, /^/, "\uFEFF"],
      [ROUTES, /\n/g, "\r\n"],
      [CLIENT, /^/, "\uFEFF"],
    ],
  ]),
  ...inFile(APP, [
    [
      "a nested router",
      'app.use("/api/loans", createLoanRouter(db));',
      'const api = express.Router();\n  api.use("/loans/", createLoanRouter(db));\n  app.use("/api", api);',
    ],
    [
      "the prefix from another file",
      '"/api/loans"',
      "`${PATHS.api}/` + PATHS.loans",
      [APP, /^/, 'import { PATHS } from "./paths.js";\n'],
      ["src/paths.js", "", 'export const PATHS = Object.freeze({ api: "/api", loans: "loans" });\n'],
    ],
    [
      "routers mounted in a loop",
      'app.use("/api/loans", createLoanRouter(db));',
      "for (const [name, create] of Object.entries({ loans: createLoanRouter })) app.use(`/api/${name}`, create(db));",
    ],
    [
      "a last handler for unknown paths",
      "  return app;",
      '  app.use((_request, response) => response.status(404).send("Not found"));\n$&',
    ],
  ]),
  ...inFile(ROUTES, [
    ["another name for the parameter", ":id", ":loanId", [ROUTES, /params\.id/g, "params.loanId"]],
    ["chained routes", 'router.get("/", ', 'router.route("/").get(', [ROUTES, ';\n\n  router.post("/", ', ".post("]],
    [
      "a helper that sends errors",
      REFUSAL,
      "return refuse(response, $1, $2)",
      [ROUTES, END, "const refuse = (response, status, error) => response.status(status).json({ error });\n"],
    ],
    [
      "errors thrown to a global handler",
      REFUSAL,
      "throw Object.assign(new Error($2), { status: $1 })",
      [
        APP,
        "  return app;",
        "  app.use((error, _request, response, _next) => response.status(error.status ?? 500).json({ error: error.message }));\n$&",
      ],
    ],
    [
      "validation as middleware",
      /async \(request, response\) => \{\n.*readLoanRequest.*\n.*\n/,
      "validate, async ({ wanted }, response) => {\n",
      [
        ROUTES,
        END,
        'function validate(request, response, next) {\n  request.wanted = readLoanRequest(request.body);\n  if (request.wanted) next();\n  else response.status(400).json({ error: "invalid_loan" });\n}\n',
      ],
    ],
    [
      "wrapped handlers",
      /async \(_?request, response\) => \{.*?\n {2}\}/gs,
      "guard($&)",
      [
        ROUTES,
        END,
        "function guard(handler) {\n  return (...args) => Promise.resolve(handler(...args)).catch(args[2]);\n}\n",
      ],
    ],
    [
      "statuses from node:http2",
      "status(201)",
      "status(constants.HTTP_STATUS_CREATED)",
      [ROUTES, "status(409)", "status(constants.HTTP_STATUS_CONFLICT)"],
      [ROUTES, /^/, 'import { constants } from "node:http2";\n'],
    ],
  ]),
  ...inFile(VALIDATE, [
    ["bounds written another way", "days < 1 || days > MAX_DAYS", "!(days > 0 && days < MAX_DAYS + 1)"],
  ]),
  ...inFile(CLIENT, [
    [
      "a wrapper around fetch",
      /fetch\(`\$\{API\}/g,
      "call(`",
      [CLIENT, END, "function call(path, options = {}) {\n  return fetch(API + path, { ...options });\n}\n"],
    ],
    [
      "a concatenated URL",
      "`${API}/loans/${loanId}/return`",
      'API + "/loans/" + encodeURIComponent(loanId) + "/return"',
    ],
    [
      "the body built in steps",
      "JSON.stringify({ tool_id: toolId, borrower, days })",
      "JSON.stringify(loan)",
      [CLIENT, "borrower, days) {", "$&\n  const loan = { borrower, days };\n  loan.tool_id = toolId;"],
    ],
    [
      "messages in a table of their own",
      /if \(body\.error === "\w+"\).*/g,
      "if (body.error in MESSAGES) throw new Error(MESSAGES[body.error]);",
      [CLIENT, /^/, 'import MESSAGES from "./messages.js";\n'],
      [
        "web/messages.js",
        "",
        'export default {\n  invalid_loan: "Give a borrower, and 1 to 14 days.",\n  tool_not_found: "That tool is no longer in the shed.",\n  tool_on_loan: "That tool is already out.",\n  loan_not_found: "That loan does not exist.",\n};\n',
      ],
    ],
  ]),
];
