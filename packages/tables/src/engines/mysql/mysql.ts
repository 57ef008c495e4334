import { type Connection, createConnection } from "mysql2/promise";
import { listPossibleNames, quoteName, quoteString } from "../../sql-text.js";
import {
  attempt,
  type CatalogueColumn,
  type Engine,
  EngineError,
  type EngineOptions,
  type Row,
  SqlError,
  type TypeComparison,
} from "../engine.js";
import { TimeLimitError } from "../time-limit.js";
import { normaliseType, readMysqlFacts, readMysqlTables } from "./catalogue.js";
import { LOGIN, startServer } from "./start-server.js";

export interface MysqlEngine extends Engine {
  socketPath: string;
  takeStatements(): string[];
}

export async function openMysql({ limitSeconds, needsMariadb = false }: EngineOptions): Promise<MysqlEngine> {
  const { socketPath, takeStatements, stop, ...server } = await startServer(needsMariadb);
  const sessions: Connection[] = [];
  const close = async (): Promise<void> => {
    for (const session of sessions) session.destroy();
    await stop();
  };
  const openSession = async (): Promise<(sql: string) => Promise<Row[]>> => {
    const session = await createConnection({ ...LOGIN, socketPath, flags: ["-LOCAL_FILES"], dateStrings: true }).catch(
      async (error: Error) => {
        await close();
        throw new EngineError(`${server.name} refused the connection: ${error.message}`);
      },
    );
    sessions.push(session.on("error", () => {}));
    return (sql) => send(session, sql, limitSeconds);
  };
  // The migrations get MySQL's own quoting, and the comparisons that of the other engines.
  const migrate = await openSession();
  const query = await openSession();
  await query("SET sql_mode = 'ANSI_QUOTES,STRICT_ALL_TABLES', lock_wait_timeout = 2, innodb_lock_wait_timeout = 2");
  const select = query as (sql: string) => Promise<Record<string, string>[]>;

  async function readScratch(definition: string): Promise<Row> {
    await query("DROP TEMPORARY TABLE IF EXISTS gatewright_scratch");
    await query(`CREATE TEMPORARY TABLE gatewright_scratch (value ${definition}\n)`);
    return (await query("SHOW COLUMNS FROM gatewright_scratch"))[0] ?? {};
  }

  async function compareType(stated: string, { type, counts }: CatalogueColumn): Promise<TypeComparison> {
    if (stated.toLowerCase() === type) return { same: true, actual: type };
    if (/^json$/i.test(stated)) return { same: false, actual: type };
    // MySQL has no such type, and MariaDB has had one only lately.
    if (/^uuid$/i.test(stated) && /^(var)?(char|binary)/.test(type))
      return { same: null, reason: `MySQL has no type "${stated}" to compare with ${type}` };
    const scratch = await attempt(readScratch(stated.replace(/^(var(char|binary)|character varying)$/i, "$1(1)")));
    if (scratch instanceof SqlError) return { same: null, reason: `${server.name} cannot read the type "${stated}"` };
    // A length or a sign counts only where the contract gives one.
    const reduce = (text: string): string => {
      const sized = /\(|^bool/i.test(stated) ? text : text.replace(/\(.*\)/, "");
      return /signed/i.test(stated) ? sized : sized.replace(" unsigned", "");
    };
    if (reduce(normaliseType(String(scratch.Type))) !== reduce(type)) return { same: false, actual: type };
    const lacksCounter = scratch.Extra === "auto_increment" && !counts;
    return { same: !lacksCounter, actual: lacksCounter ? `${type} with no auto-increment` : type };
  }

  async function endScript(): Promise<void> {
    await migrate("COMMIT");
    await migrate("UNLOCK TABLES");
  }

  return {
    dialect: "mysql",
    server,
    socketPath,
    takeStatements,
    query,
    compareType,
    endScript,
    close,
    textType: "char",
    async execute(sql) {
      await migrate(sql);
    },
    readTables: (names) => readMysqlTables(select, server, names),
    watchSchema: async (sql) => () => readMysqlFacts(select, server, listPossibleNames(sql)),
    // A plain cast would round in MySQL.
    cast: (expression, { type }) =>
      /^(datetime|timestamp)/.test(type)
        ? `CAST(DATE_FORMAT((${expression}\n), '%Y-%m-%d %T') AS datetime)`
        : `(${expression}\n)`,
    async normaliseDefault(expression, { type }) {
      await readScratch(`${type} DEFAULT (${expression}\n)`);
      return expression;
    },
    async normaliseCheck(expression, { name }) {
      await query(`SELECT (${expression}\n) FROM ${quoteName(name)} LIMIT 0`);
      return expression;
    },
    async keepStorable(values, { type, enumValues }) {
      if (enumValues !== null || !/int|dec|doub|floa/.test(type)) return values.map(quoteString);
      const number = type.includes("int") ? /^-?\d+$/ : /^-?\d+(\.\d+)?$/;
      return values.filter((value) => number.test(value) && !(type.includes("unsigned") && value.startsWith("-")));
    },
    selectValues: (values, column) => values.map((value) => `SELECT ${value} AS ${column}`).join(" UNION ALL "),
    async reset() {
      await endScript();
      await migrate("SET foreign_key_checks = 0");
      for (const verb of ["DROP", "CREATE"]) await migrate(`${verb} DATABASE ${LOGIN.database}`);
      for (const run of [migrate, query]) await run(`USE ${LOGIN.database}`);
      await migrate("SET foreign_key_checks = 1, sql_mode = DEFAULT");
    },
  };
}

async function send(session: Connection, sql: string, limitSeconds: number): Promise<Row[]> {
  try {
    const [rows] = await session.query({ sql, timeout: limitSeconds * 1000 });
    return Array.isArray(rows) ? (rows as Row[]) : [];
  } catch (error) {
    const { code, message, sqlState } = error as Error & Record<string, string | undefined>;
    if (code === "PROTOCOL_SEQUENCE_TIMEOUT") throw new TimeLimitError(limitSeconds);
    if (sqlState === undefined) throw new EngineError(`the database server stopped answering: ${message}`);
    const line = Number(/ at line (\d+)$/.exec(message)?.[1] ?? 1);
    const offset = sql.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    const short = message.replace(
      /^You have an error in your SQL syntax.*? near '(.*)[\s\S]*$/,
      (_, near: string) => `syntax error near '${near.replace(/' at line \d+$/, "")}'`,
    );
    throw new SqlError(short.replaceAll(new RegExp(`(?<=['\`])${LOGIN.database}(\`\\.\`|\\.)`, "g"), ""), offset, code);
  }
}
