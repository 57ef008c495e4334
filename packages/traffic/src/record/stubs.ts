import { isAbsolute, relative } from "node:path";
import { layersConfigSchema, memoize, type ProjectConfig } from "@gatewright/project";
import picomatch from "picomatch";

const DEPENDENCY = /(^|\/)(node_modules|site-packages|dist-packages|vendor)\/|^\.\.\//;
const TEST_CODE =
  /(^|\/)(tests?|spec|e2e|cypress|_*(tests|mocks|fixtures)_*|test-?utils?|testdata)\/|[._-](test|spec|e2e-spec)\.\w+$|(^|\/)(test_[^/]*|conftest|tests)\.py$/;
const MOCK_SERVER =
  /\/(json-server|mockttp|mock-?server[^/]*|@?mswjs|@mocks-server|@stoplight|@pact-foundation|mountebank)\//;

/** Tells from the files of the code that answered whether that was a test's own stand-in for some other service. */
export function createStubDetector(root: string, config: ProjectConfig): (files: string[]) => boolean {
  const isInTestsLayer = picomatch(config.section("layers", layersConfigSchema).tests ?? [], { dot: true });
  const decide = (files: string[]): boolean => {
    const own = files.map((file) => toProjectPath(root, file)).filter((file) => !DEPENDENCY.test(file));
    if (own.length === 0) return files.some((file) => MOCK_SERVER.test(file));
    return own.every((file) => TEST_CODE.test(file) || isInTestsLayer(file));
  };
  const decideOnce = memoize((files) => decide(files.split("\n").filter((file) => file !== "")));
  return (files) => decideOnce(files.join("\n"));
}

export function toProjectPath(root: string, file: string): string {
  return isAbsolute(file) ? relative(root, file) : file;
}
