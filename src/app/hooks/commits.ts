/** The hook's own process needs this too, for when the server is down, so it imports nothing. */

const OPTION = String.raw`(?:-[Cc]\s+(?:"[^"]*"|'[^']*'|[^\s"'])+|--(?:git-dir|work-tree|namespace)\s+\S+|--?[\w-]+(?:=\S+)?)`;
const GIT = String.raw`(?:^|[\s;&|(\x60"'/\\])git(?:\.exe)?["']?(?:\s+${OPTION}){0,12}\s+["']?`;
const COMMIT = new RegExp(String.raw`${GIT}(?:commit|push)(?![\w-])`);

/** Whether it may take HEAD to commits that are already made. One that also commits may have made them itself. */
export function bringsCommits(command: string): boolean {
  const moves = String.raw`${GIT}(?:checkout|switch|pull|merge|rebase|reset|cherry-pick|bisect)(?![\w-])|\bgh\s+pr\s+checkout\b`;
  return new RegExp(moves).test(command) && !commitsOrPushes(command);
}

/** It errs toward yes, as for a command that only prints those words. */
export function commitsOrPushes(command: string): boolean {
  return COMMIT.test(command.replace(/\\\r?\n/g, ' '));
}
