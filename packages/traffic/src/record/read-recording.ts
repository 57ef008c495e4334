import { createReadStream, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import type { ProjectConfig } from "@gatewright/project";
import { memoize } from "@gatewright/project";
import { type Body, createExchangeMaker } from "../to-exchange.js";
import type { Exchange } from "../traffic.js";
import type { RawLine, RawTest } from "./raw-line.js";
import { createStubDetector, toProjectPath } from "./stubs.js";

export interface Recording {
  /** Those that the app served, by test file and then as they came. */
  exchanges: Exchange[];
  /** For each exchange whose response was altered, the index of the alteration. */
  altered: Map<Exchange, number>;
  /** Those that the tests' own code answered. */
  stubbed: Exchange[];
  stubFiles: string[];
  notices: string[];
  /** What to say if there is no exchange. */
  silence: string;
}

type RawBody = Extract<RawLine, { kind: "exchange" }>["request"];

export async function readRecording(folder: string, cwd: string, config: ProjectConfig): Promise<Recording> {
  const root = realpathSync(cwd);
  const logs = readdirSync(folder).filter((name) => name.endsWith(".jsonl"));
  const isStub = createStubDetector(root, config);
  const locate = memoize((file) => toProjectPath(root, file));
  const makeExchange = createExchangeMaker();
  const findSender = await indexSenders(logs.map((name) => join(folder, name)));
  const served = new Map<string | number, Exchange>();
  const altered = new Map<Exchange, number>();
  const stubs = new Map<string | number, Exchange>();
  const stubFiles = new Set<string>();
  let [count, damaged] = [0, 0];

  for (const name of logs) {
    await readLines(join(folder, name), /./, (line) => {
      if (line === null) damaged += 1;
      // A handler may set a status that its server then refuses to send.
      if (line?.kind !== "exchange" || !(line.status >= 100 && line.status <= 999)) return;
      const key = line.id === undefined ? count++ : `${name} ${line.id}`;
      const { test = null, testFile, inHook } = line.test === undefined ? findSender(line) : line;
      const sender = { test, testFile: testFile === undefined ? null : locate(testFile), inHook };
      const exchange = makeExchange({
        ...line,
        ...sender,
        status: Number(line.status),
        request: decode(line.request),
        response: decode(line.response),
      });
      if (isStub(line.files ?? [])) {
        stubs.set(key, exchange);
        for (const file of line.files ?? []) stubFiles.add(file);
        return;
      }
      served.set(key, exchange);
      if (line.altered !== undefined) altered.set(exchange, line.altered);
    });
  }
  const byFile = (a: Exchange, b: Exchange): number =>
    Number((a.testFile ?? "") > (b.testFile ?? "")) - Number((a.testFile ?? "") < (b.testFile ?? ""));
  return {
    exchanges: [...served.values()].sort(byFile),
    altered,
    stubbed: [...stubs.values()],
    stubFiles: [...stubFiles],
    notices:
      damaged === 0 ? [] : [`${damaged} of the recorded lines were cut off, as by a killed process, and are left out.`],
    silence:
      stubs.size > 0
        ? `No exchange with the app was recorded: all ${stubs.size} were answered by the tests' own code.`
        : "No exchange was recorded: the tests sent no request, ran with an emptied environment, or use a stack that needs --har.",
  };
}

/** A server does not know its test. The client's port leads to it, or else the time, while only one test runs. */
async function indexSenders(logs: string[]): Promise<(exchange: { port?: number; at?: number }) => Partial<RawTest>> {
  const timelines = new Map<number | string, RawTest[]>();
  const runners = new Set<string>();
  for (const log of logs) {
    await readLines(log, /"kind": ?"(sent|test)"/, (line) => {
      if (line === null || line.kind === "exchange") return;
      if (line.kind === "test") runners.add(log);
      const key = line.kind === "sent" ? line.port : log;
      if (!timelines.has(key)) timelines.set(key, []);
      timelines.get(key)?.push(line);
    });
  }
  for (const timeline of timelines.values()) timeline.sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
  return ({ port, at = 0 }) => {
    const keys = port !== undefined && timelines.has(port) ? [port] : [...runners];
    const running = keys
      .map((key) => findLatest(timelines.get(key) ?? [], at))
      .filter((one) => one?.test !== undefined);
    return running.length === 1 ? (running[0] ?? {}) : {};
  };
}

function findLatest(timeline: RawTest[], time: number): RawTest | undefined {
  let [low, high] = [0, timeline.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((timeline[middle]?.at ?? 0) <= time) low = middle + 1;
    else high = middle;
  }
  return timeline[low - 1];
}

/** Null stands for a line that is not whole. */
async function readLines(path: string, wanted: RegExp, onLine: (line: RawLine | null) => void): Promise<void> {
  let rest = "";
  for await (const chunk of createReadStream(path, { encoding: "utf8", highWaterMark: 2 ** 20 })) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() ?? "";
    for (const text of lines) if (wanted.test(text)) onLine(parseLine(text));
  }
  if (rest !== "") onLine(null);
}

function parseLine(text: string): RawLine | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function decode({ data, ...body }: RawBody): Body {
  return { ...body, data: data === undefined ? undefined : Buffer.from(data, "base64") };
}
