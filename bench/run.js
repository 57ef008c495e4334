// `npm run bench` runs every benchmark; `npm run bench -- NAME...` runs some. Each module exports `run()`.
const BENCHMARKS = [
  "artifacts",
  "startup",
  "verify",
  "many-files",
  "database",
  "mutations",
  "source-checks",
  "traffic",
  "contracts",
];

const asked = process.argv.slice(2);
const unknown = asked.filter((name) => !BENCHMARKS.includes(name));
if (unknown.length > 0) {
  console.error(`Unknown benchmark: ${unknown.join(", ")}. There are: ${BENCHMARKS.join(", ")}`);
  process.exit(2);
}
for (const name of asked.length > 0 ? asked : BENCHMARKS) {
  console.log(`\n## ${name}`);
  await (await import(`./${name}.js`)).run();
}
