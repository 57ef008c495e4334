import { positional, readInput } from "@gatewright/command";
import { kickOffFlags } from "./flags.js";
import { StepCommand } from "./step-command.js";

export class KickOff extends StepCommand {
  static override summary =
    "Take a request to outcomes, decisions and a spec that you confirm. Run it again to resume.";
  static override examples = [
    '<%= config.bin %> <%= command.id %> "Let people export their notes" --agent claude',
    '<%= config.bin %> <%= command.id %> "Let people export their notes" --answer outcomes=accept',
  ];
  static override args = {
    request: positional({
      description: "What you want, or - for standard input. Without it, .kiko/TODO.md is the request.",
    }),
  };
  static override flags = kickOffFlags;

  async run(): Promise<void> {
    const { args, flags } = await this.parse(KickOff);
    const { kickOff } = await import("../kick-off/run-kick-off.js");
    const request = args.request === "-" ? await readInput("-") : args.request;
    const { host, failed } = flags;
    await this.reportStep(await kickOff({ request, host, failed, controls: this.readControls(flags) }));
  }
}
