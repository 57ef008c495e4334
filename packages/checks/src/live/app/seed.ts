import type { Endpoint } from "@gatewright/artifacts";
import { type Env, isSecretName, learnSecret, runForOutput, type Workplace } from "@gatewright/project";
import * as z from "zod";
import { nameEndpoint } from "../../endpoint-fields.js";

const text = z.union([z.string(), z.number()]).transform(String);
const headerName = z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/);
const headerValue = text.pipe(z.string().regex(/^[\t -~]*$/));

const valuesSchema = z.strictObject({
  headers: z.record(headerName, headerValue).default({}),
  /** Path parameters that name rows which exist. */
  params: z.record(z.string(), text).default({}),
  /** Valid values for request fields. */
  data: z.record(z.string(), z.unknown()).default({}),
});
const seedSchema = valuesSchema.extend({ endpoints: z.record(z.string(), valuesSchema).default({}) });

export type SeedValues = z.infer<typeof valuesSchema>;
export type Seed = z.infer<typeof seedSchema>;

export async function runSeed(
  command: string[] | undefined,
  place: Workplace,
  env: Env,
): Promise<Seed | { problem: string }> {
  if (command === undefined) return seedSchema.parse({});
  const result = await runForOutput("api.seed", command, place, env);
  if ("problem" in result) return result;
  // Libraries print banners, so the document begins at the last line that starts with a brace.
  const json = result.output.slice(result.output.lastIndexOf("\n{") + 1).trim();
  try {
    const seed = seedSchema.parse(JSON.parse(json || "{}"));
    learnCredentials(seed);
    return seed;
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    // The parser's own message would quote the text, which may hold a token.
    const cause = issue === undefined ? "what it printed is not JSON" : [...issue.path, issue.message].join(": ");
    return { problem: `api.seed must print JSON with headers, params, data or endpoints: ${cause}` };
  }
}

/** The values for every endpoint, overlaid with those for this one. */
export function selectSeedValues(seed: Seed, endpoint: Endpoint): SeedValues & { ownKeys: string[] } {
  const shape = (name: string): string => name.replaceAll(/\{[^}]*\}|:\w+/g, "{}").toLowerCase();
  const own = Object.entries(seed.endpoints).find(([name]) => shape(name) === shape(nameEndpoint(endpoint)))?.[1];
  return {
    headers: { ...seed.headers, ...own?.headers },
    params: { ...seed.params, ...own?.params },
    data: { ...seed.data, ...own?.data },
    ownKeys: Object.keys(own?.data ?? {}),
  };
}

export function isCredential(name: string): boolean {
  return isSecretName(name) || /session/i.test(name);
}

function learnCredentials(values: object): void {
  for (const [name, value] of Object.entries(values)) {
    if (typeof value === "object" && value !== null) learnCredentials(value);
    if (!["string", "number"].includes(typeof value) || !isCredential(name)) continue;
    // An app that echoes a token leaves out the scheme or the cookie's name.
    const pairs = String(value)
      .replace(/^[A-Za-z]+ (?=\S+$)/, "")
      .split(/; */);
    for (const part of [...pairs, ...pairs.map((pair) => pair.replace(/^[^=]+=(?=[^=])/, ""))]) learnSecret(part);
  }
}
