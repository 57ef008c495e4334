import type { CommandClass, CommandSet } from "@gatewright/command";

/** For commands that read the repository and cannot ask: git runs no program that a run's agent may have named. */
export function guardGit(set: CommandSet): CommandSet {
  const guard = (Command: CommandClass): CommandClass =>
    class extends Command {
      override async run(): Promise<unknown> {
        const [{ inspectProject }, { findProjectRoot }] = await Promise.all([
          import("@gatewright/agents"),
          import("@gatewright/project"),
        ]);
        return inspectProject(findProjectRoot(), () => Command.prototype.run.call(this));
      }
    };
  return {
    ...set,
    commands: Object.fromEntries(Object.entries(set.commands).map(([name, each]) => [name, guard(each)])),
  };
}
