#!/usr/bin/env node
import { runCli } from "@gatewright/command";
import { COMMAND_SET } from "../dist/commands/index.js";

await runCli(COMMAND_SET, { bin: "gatewright-traffic", topic: "traffic", binUrl: import.meta.url });
