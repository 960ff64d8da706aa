/** The hook's own process needs this too, for when the server is down, so it imports nothing. */

const OPTION = String.raw`(?:-[Cc]\s+(?:"[^"]*"|'[^']*'|[^\s"'])+|--(?:git-dir|work-tree|namespace)\s+\S+|--?[\w-]+(?:=\S+)?)`;
const COMMIT = new RegExp(
  String.raw`(?:^|[\s;&|(\x60"'/\\])git(?:\.exe)?["']?(?:\s+${OPTION}){0,12}\s+["']?(?:commit|push)(?![\w-])`,
);

/** It errs toward yes, as for a command that only prints those words. */
export function commitsOrPushes(command: string): boolean {
  return COMMIT.test(command.replace(/\\\r?\n/g, ' '));
}
