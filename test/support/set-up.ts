// Runs ahead of every test file.
import { afterAll } from "vitest";
import "./no-flush.cjs";
import { removals } from "./project.js";

afterAll(() => Promise.all(removals.splice(0)));
