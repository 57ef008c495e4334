import * as z from "zod";

export interface ToolContext {
  /** The project's real path, which is also the current folder. */
  root: string;
  onProgress(message: string): void;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  input: Input;
  /** The name of the result's schema in `artifacts schema`. */
  output: string;
  writes: boolean;
  /** The result is the text of a user's file, which may be written back, so nothing in it is masked. */
  verbatim?: boolean;
  /** It asks before git runs a program that an agent has named. For the other tools, git goes without. */
  isController?: boolean;
  /** Gives the document that the command prints with `--json`. */
  run(input: z.output<Input>, context: ToolContext): Promise<object> | object;
}

/** Inputs are strict, since a misspelt `dryRun` that was passed over would write. */
export function defineTool<Shape extends z.ZodRawShape>({
  input,
  ...tool
}: Omit<Tool<z.ZodObject<Shape>>, "input"> & { input: Shape }): Tool {
  return { ...tool, input: z.strictObject(input) } as Tool;
}

export const pathInput = z.string().min(1).describe("A path from the project root.");
export const featureInput = z.string().min(1).describe("A folder under .kairos/, by name, path or issue reference.");
export const dryRunInput = z.boolean().default(false).describe("Show what would be written, and write nothing.");
