import { tryGit } from "@gatewright/project";

const SETTINGS = [
  "*compose*.y*ml",
  ".env*",
  "application*.properties",
  "application*.y*ml",
  "flyway.*",
  "ormconfig.*",
  "*data*source.*",
  "config/config.js*",
  ".github/workflows/*",
  ".gitlab-ci.yml",
];
/** An image, a URL or a dialect. A driver shows nothing, since each serves both. */
const SERVER = `(image|dialect|type|DB_CONNECTION)["']?[:=] *["']?([a-z.]+/)*(mariadb|mysql)|jdbc:mariadb:|mariadb([+][a-z]+)?://`;

/** Whether the project's settings name MariaDB as its server, and do not run MySQL as well. */
export async function showsMariadb(root: string): Promise<boolean> {
  const paths = [
    ...SETTINGS.map((glob) => `:(glob)**/${glob}`),
    ":(glob,exclude)**/node_modules/**",
    ":(exclude)vendor",
  ];
  const { stdout } = await tryGit(root, [
    "grep",
    "--no-index",
    "--exclude-standard",
    "-hE",
    SERVER,
    "--",
    ...paths,
  ]).catch(() => ({ stdout: "" }));
  const lines = stdout.split("\n").filter((line) => !/^\s*(#|\/\/)/.test(line));
  return lines.some((line) => line.includes("mariadb")) && !lines.some((line) => /image\W+(\S+\/)?mysql\b/.test(line));
}
