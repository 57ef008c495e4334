import { type ArtifactData, updateArtifact } from "@gatewright/artifacts";
import { identifyEndpoint } from "../contracts/design.js";
import type { Architecture } from "../contracts/documents.js";
import { listProseRules } from "../contracts/prose-rules.js";
import { GROUPS } from "../contracts/rules.js";
import { readSectionText } from "./section-prose.js";

const API = /^\d*(api(contracts?|endpoints)?|endpoints)$/;
const DATA = /^\d*(datamodels?|database(changes|schema))$/;
/** At the start of a line, a bullet, a heading or a row. Further on in a sentence, it is only mentioned. */
const ENDPOINT = /^[\W\d]*(GET|POST|PUT|PATCH|DELETE)[\s`*|]+(\/[^\s`*|,]*)(.*)/gm;
const TABLE = /\b(?:create|alter) table (?:if (?:not )?exists )?(?:\w+\.)?[`"]?(\w+)/gi;

/** What is left of the design once its endpoints and tables are taken out. It must reach the layers too. */
export function readLooseDesign(
  text: string,
  design: ArtifactData<"architecture">,
): Pick<Architecture, "sharedRules" | "unread"> {
  const rest = updateArtifact(text, "architecture", (data) => ({ ...data, endpoints: [], tables: [] }));
  const [api = "", data = ""] = [API, DATA].map((heading) =>
    readSectionText(rest, heading).replaceAll(/<!--.*?-->/gs, ""),
  );
  const known = new Set([
    ...design.endpoints.map(identifyEndpoint),
    ...design.tables.map(({ name }) => name.toLowerCase().replace(/^.*\./, "")),
  ]);
  const endpoints = [...api.matchAll(ENDPOINT)]
    .filter(
      ([, method = "", path = "", remark = ""]) =>
        !known.has(identifyEndpoint({ method, path })) && !/\b(unchanged|existing)\b/i.test(remark),
    )
    .map(([, method, path]) => `${method} ${path}`);
  const tables = [...data.matchAll(TABLE)]
    .map(([, name = ""]) => name)
    .filter((name) => !known.has(name.toLowerCase()));
  const toRules = (prose: string, group: string): Architecture["sharedRules"] =>
    listProseRules(prose)
      .filter((rule) => !/^\W*(none|n\/a|no (\w+ ){0,3}changes?)\b/i.test(rule))
      .map((rule) => ({ group, text: rule }));
  return {
    sharedRules: [...toRules(api, GROUPS.allEndpoints), ...toRules(data, GROUPS.allTables)],
    unread: [...new Set([...endpoints, ...tables])],
  };
}
