import { createReadStream, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { ProjectConfig } from "@gatewright/project";
import { type Body, createExchangeMaker } from "../to-exchange.js";
import type { Exchange } from "../traffic.js";
import { type RawLine, type RawTest, rawLineSchema } from "./raw-line.js";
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
  const makeExchange = createExchangeMaker();
  const findSender = await indexSenders(logs.map((name) => join(folder, name)));
  const served = new Map<string | number, Exchange>();
  const altered = new Map<Exchange, number>();
  const stubs = new Map<string | number, Exchange>();
  const stubFiles = new Set<string>();
  let [count, damaged] = [0, 0];

  for (const name of logs) {
    for await (const line of readLines(join(folder, name), () => true)) {
      if (line === null) damaged += 1;
      if (line?.kind !== "exchange") continue;
      const key = line.id === undefined ? count++ : `${name} ${line.id}`;
      const { test = null, testFile, inHook } = line.test === undefined ? findSender(line) : line;
      const sender = { test, testFile: testFile === undefined ? null : toProjectPath(root, testFile), inHook };
      const exchange = makeExchange({
        ...line,
        ...sender,
        request: decode(line.request),
        response: decode(line.response),
      });
      if (isStub(line.files)) {
        stubs.set(key, exchange);
        for (const file of line.files) stubFiles.add(file);
        continue;
      }
      served.set(key, exchange);
      if (line.altered !== undefined) altered.set(exchange, line.altered);
    }
  }
  const byFile = (a: Exchange, b: Exchange): number => (a.testFile ?? "").localeCompare(b.testFile ?? "", "en");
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
async function indexSenders(logs: string[]): Promise<(exchange: { port?: number; at: number }) => Partial<RawTest>> {
  const timelines = new Map<number | string, RawTest[]>();
  const runners = new Set<string>();
  for (const log of logs) {
    for await (const line of readLines(log, (text) => /"kind": ?"(sent|test)"/.test(text))) {
      if (line === null || line.kind === "exchange") continue;
      if (line.kind === "test") runners.add(log);
      const key = line.kind === "sent" ? line.port : log;
      if (!timelines.has(key)) timelines.set(key, []);
      timelines.get(key)?.push(line);
    }
  }
  for (const timeline of timelines.values()) timeline.sort((a, b) => a.at - b.at);
  return ({ port, at }) => {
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
async function* readLines(path: string, isWanted: (text: string) => boolean): AsyncGenerator<RawLine | null> {
  for await (const text of createInterface({ input: createReadStream(path), crlfDelay: Number.POSITIVE_INFINITY })) {
    if (isWanted(text)) yield parseLine(text);
  }
}

function parseLine(text: string): RawLine | null {
  try {
    return rawLineSchema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

function decode({ data, ...body }: RawBody): Body {
  return { ...body, data: data === undefined ? undefined : Buffer.from(data, "base64") };
}
