import { positional, repeatable, runFlags } from "@gatewright/command";
import { Flags } from "@oclif/core";

export const rootArgument = {
  root: positional({ description: "The project root. The default is the nearest one at or above this folder." }),
};

export const specArgument = {
  spec: positional({ description: "A folder under .kiko/docs/, by name or path. A project with one spec needs none." }),
};

export const specFlags = {
  into: Flags.string({ summary: "Merge into this branch, not the one that the work began on.", helpValue: "BRANCH" }),
  fact: repeatable("A fact to add to facts.md with the next amendment or accepted risk.", "TEXT"),
};

export const failedFlag = { failed: Flags.boolean({ summary: "No result will come for the dispatch that is out." }) };

export const kickOffFlags = {
  ...runFlags,
  host: Flags.boolean({ summary: "Print each dispatch, for a host that starts its own agents." }),
  ...failedFlag,
};
