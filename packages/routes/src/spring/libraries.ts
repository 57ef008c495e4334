// Starters that put advice around every controller. They come as jars, so only their names show it.
const DEPENDENCY =
  /<dependency>\s*<groupId>([\w.-]+)<\/groupId>\s*<artifactId>([\w.-]+)|["']([\w-]+\.[\w.-]+):([a-z][\w.-]+)[:"']/g;
const WRAPS = /(^|-)(response|envelope|encrypt-body)(-|$)|^continew-starter-web$|^guerlab-cloud-web/;
const WEB_STARTER = /^(?=.*starter).*\b(web|webmvc|mvc|rest|api)\b/;
const LEAVES_BODIES =
  /^(org\.spring(framework|doc)|io\.springfox|org\.apache|org\.camunda|org\.flowable|com\.github\.xiaoymin)\b/;

/** One that `wraps` is made to. Another is a web starter, as a company has for its conventions. `files` are the project's. */
export function findBodyLibrary(buildFile: string, files: string[]): { name: string; wraps: boolean } | undefined {
  const found = [...buildFile.matchAll(DEPENDENCY)].flatMap((match) => {
    const [group = "", name = ""] = match.slice(1).filter(Boolean);
    const wraps = WRAPS.test(name);
    if (LEAVES_BODIES.test(group) || !(wraps || WEB_STARTER.test(name))) return [];
    // The project's own modules are read.
    return files.some((file) => `/${file}`.includes(`/${name}/src/`)) ? [] : { name, wraps };
  });
  return found.find(({ wraps }) => wraps) ?? found[0];
}
