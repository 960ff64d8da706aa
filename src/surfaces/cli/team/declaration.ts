/** What a command of `sextant team` is: its words, the route that it calls, and how its answer reads. */
import type { Remote } from './remote.js';
import type { RouteLine, Values } from './routes.js';
import type { Secret } from './secrets.js';

interface Declared<Answer> {
  /** Its words, then its arguments, as in `members role <user> <role>`. */
  readonly usage: string;
  readonly summary: string;
  /** Their help, by commander's spelling. */
  readonly flags?: Readonly<Record<string, string>>;
  /** What never goes on a command line. They are read in this order. */
  readonly secrets?: Readonly<Record<string, Secret>>;
  /** Values that every call has. */
  readonly fixed?: Values;
  /** Whether it works without a server. */
  readonly isLocal?: boolean;
  /** What follows `sextant team`. */
  readonly example?: string;
  /** Control characters are taken out of what it gives. `--json` prints the answer instead. */
  show(answer: Answer, values: Values, remote: Remote): string;
}

/** The values that a route's path does not name go in the body of a POST or PUT, and in the query otherwise. */
type Work<Answer> = { readonly route: RouteLine } | { run(values: Values, remote: Remote): Promise<Answer> };

export type TeamCommand<Answer = unknown> = Declared<Answer> & Work<Answer>;

export function teamCommand<Answer>(command: TeamCommand<Answer>): TeamCommand {
  return command;
}

export const PAGING_FLAGS = {
  '--limit <n>': 'rows to a page (default: 100)',
  '--cursor <cursor>': 'where the page before ended',
};
