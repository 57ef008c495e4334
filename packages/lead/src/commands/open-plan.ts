import { join } from "node:path";
import { FILES } from "@gatewright/artifacts/internal";
import { findFeatureFolder } from "@gatewright/artifacts/node";
import { execa } from "execa";

/** Hands the terminal to `KAIROS_EDITOR`, which may hold options too. False when that failed. */
export async function openPlan(feature: string): Promise<boolean> {
  const editor = process.env.KAIROS_EDITOR || "code";
  const path = join(findFeatureFolder(feature).path, FILES.plan);
  const { failed } = await execa("/bin/sh", ["-c", `${editor} "$1"`, "sh", path], { stdio: "inherit", reject: false });
  return !failed;
}
