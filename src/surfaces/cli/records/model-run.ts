/** Runs `sextant triage` and `sextant briefing`. Invariant: the user is told where the code goes before any is sent. */
import type { Severity } from '../../../analysis/security/model.js';
import { localCaller } from '../../../app/caller.js';
import type { ChatModel } from '../../../search/models/chat/chat-model.js';
import { configuredChatModel } from '../../../search/models/chat/open-chat-model.js';
import type { Part } from '../../../toolkit/report.js';
import type { ToolContext } from '../../../toolkit/tool.js';
import { writeBriefing } from '../../../toolsets/reviews/model-work/briefing.js';
import { writeTriage } from '../../../toolsets/reviews/model-work/triage.js';
import type { JsonFlag } from '../conventions.js';
import { print } from '../output.js';
import { wholeAnswer } from '../whole-report.js';
import { withRepository } from '../with-repository.js';

export interface TriageFlags extends JsonFlag {
  readonly minSeverity?: Severity;
  readonly limit?: number;
}

interface Task {
  readonly command: string;
  readonly sent: string;
  work(context: ToolContext, model: ChatModel): Promise<Part[]>;
}

function tell(step: string): void {
  console.error(step);
}

function run(root: string | undefined, { json }: JsonFlag, task: Task): Promise<void> {
  return withRepository(
    root,
    (repository, waiting) => {
      const model = configuredChatModel(repository.root, `\`sextant ${task.command}\``);
      const where = `${model.name} at ${model.endpoint}, which is ${model.isLocal ? '' : 'not '}local`;
      tell(`${task.sent} will be sent, with secrets hidden, to ${where}.`);
      const asking = { ...waiting, caller: localCaller({ client: 'cli', surface: 'cli' }) };
      return repository.inspect(async (context) => wholeAnswer(await task.work(context, model)), asking);
    },
    ({ text, data }) => print(json ? JSON.stringify(data) : text),
  );
}

export function runTriage(root: string | undefined, path: string | undefined, flags: TriageFlags): Promise<void> {
  return run(root, flags, {
    command: 'triage',
    sent: 'Security findings and the code around them',
    work: (context, model) =>
      writeTriage(context, model, { path, min_severity: flags.minSeverity, limit: flags.limit, tell }),
  });
}

export function runBriefing(root: string | undefined, flags: JsonFlag): Promise<void> {
  return run(root, flags, {
    command: 'briefing',
    sent: "The repository's overview, hotspots and security findings",
    work: (context, model) => writeBriefing(context, model, { tell }),
  });
}
