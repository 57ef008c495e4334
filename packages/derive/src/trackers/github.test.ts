import { expect, it } from "vitest";
import { github } from "./github.js";

it.each(["a bell ^G rang", "`^[[31mred`"])(
  "a description that gh may have altered is not written: %s",
  async (text) => {
    await expect(github.writeDescription({}, text)).rejects.toThrow("terminal codes");
  },
);
