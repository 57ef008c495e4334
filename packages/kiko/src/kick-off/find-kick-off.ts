// A kick-off has no slug until the user has picked an outcome, so its folder is named for what began it.
import { createHash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { type Journal, openJournal } from "@gatewright/project";
import { toOneLine } from "../files/decisions-and-facts.js";
import { type Entry, entrySchema, findSlug, listMoves } from "./entries.js";

export function openForRequest(root: string, request: string): Journal<Entry> {
  if (request.trim() !== "") return open(root, `kick-off-${hash(toOneLine(request))}.gatewright`);
  for (let count = 1; ; count += 1) {
    const journal = open(root, `kick-off-todo-${count}.gatewright`);
    if (!journal.read().some(({ type }) => type === "closed")) return journal;
  }
}

/** The kick-off that made this spec's folder, or else one of its own. */
export function openForSlug(root: string, slug: string): Journal<Entry> {
  const owner = listKickOffs(root)
    .map((name) => open(root, name))
    .find((journal) => findSlug(journal.read()) === slug);
  return owner ?? open(root, `kick-off-${hash(`spec ${slug}`)}.gatewright`);
}

/** Whether a kick-off wrote this spec, and the user has yet to confirm it. */
export function isUnconfirmed(root: string, slug: string): boolean {
  if (listKickOffs(root).length === 0) return false;
  const moves = listMoves(openForSlug(root, slug).read());
  return moves.some(({ spec }) => spec !== undefined) && moves.at(-1)?.to.at !== "done";
}

function listKickOffs(root: string): string[] {
  const folder = join(root, ".kiko/.implement");
  return existsSync(folder) ? readdirSync(folder).filter((name) => /^kick-off-.*\.gatewright$/.test(name)) : [];
}

function open(root: string, name: string): Journal<Entry> {
  return openJournal(join(root, ".kiko/.implement", name), "kick-off", entrySchema);
}

function hash(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 12);
}
