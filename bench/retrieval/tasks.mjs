// Turns the commits that follow a snapshot into tasks: a message, and the source files that it changed.
import { run } from '../accuracy/corpora.mjs';
import { isSource, SOURCE } from './source-files.mjs';

export const git = (dir, ...args) => run('git', ['-C', dir, '-c', 'core.quotePath=false', ...args]).toString();

// Subjects that describe no change in behaviour.
const CHORE_TYPE =
  /^(chore|release|revert|docs?|ci|build|tests?|style|deps|dx|workflow|wip|go\.mod)\b[^:\s]*:|^\w+\((deps|docs?|ci|tests?)\)/i;
const CHORE_START = /^(revert|reapply|release|bump|upgrade|merge|sync|prepare|v?\d+\.\d+)\b/i;
const CHORE_WORD =
  /\b(typos?|spelling|grammar|changelog|readme|docs?|documentation|docstrings?|godoc|lint(s|er|ing)?|gofmt|reformat|copyright|(fix|update|improve|clarify|correct|add)\w* (\w+ ){0,2}comments?|update\w* .*\b(deps|dependenc\w+|to v?\d+\.\d+))\b/i;

const TRAILER =
  /^[\s*]*([\w-]+-by|change-id|pull-request[\w-]*|cc):.*$|^\w+-[\w-]+: https?:\S+$|^.*(cherry picked from|generated with \[).*$|^-{3,}\s*$/gim;
const ISSUE =
  /(\b(fix(e[sd])?|close[sd]?|resolve[sd]?|updates?|refs?|references?|see|related( to)?):?\s*)?(https?:\/\/\S+|([\w.-]+\/[\w.-]+)?#(\d+|cleanup)\b|\bgh-\d+|\bI?(?=[a-f]*\d)[\da-f]{10,40}\b)/gi;
// "fix(html): ", "net/dns, cmd: " and "[compiler] ", also on the bullets of a squashed commit.
const TYPED_SCOPE = /^(\* )?(\w+)\([^)\n]*\)!?: /gm;
const AREA = /^(\* )?(?!(fix|feat|perf|refactor)!?:)(\[[\w/ -]+\] ?|([\w./*{}-]+(, ?[\w./*{}-]+)*: )+)/;
const dropScope = (line) => line.replace(TYPED_SCOPE, '$1$2: ').replace(AREA, '$1');

/** The message without trailers, issue numbers, links, hashes, scopes and paths. */
function clean(message, isPath) {
  return message
    .replace(/\r/g, '')
    .replace(/<!--[^]*?-->/g, '')
    .replace(TRAILER, '')
    .replace(ISSUE, '')
    .split('\n')
    .map((line, i) => (i === 0 || line.startsWith('* ') ? dropScope(line) : line))
    .join('\n')
    .replace(/[\w@.-]*[\w](\/[\w@.-]*\w)*(:\d+)*/g, (word) => (isPath(word.replace(/(:\d+)+$/, '')) ? '' : word))
    .replace(/(?<!\w)\([,\s]*\)|(?<!`)`\/*`(?!`)|^\W+$/gm, '')
    .replace(/[ \t]+/g, ' ')
    .replace(/\s*\n\s*/g, '\n')
    .trim();
}

/** Recognises file names of the snapshot, and any two consecutive segments of its paths. */
function pathMatcher(files) {
  const pairs = (file) =>
    file
      .split('/')
      .slice(1)
      .map((part, i) => `${file.split('/')[i]}/${part}`);
  const known = new Set(files.flatMap((file) => [...pairs(file), ...pairs(file.replace(SOURCE, ''))]));
  const names = new Set(files.filter((file) => SOURCE.test(file)).map((file) => file.split('/').pop()));
  return (word) =>
    names.has(word.split('/').pop()) ||
    pairs(word).some((pair) => known.has(pair) || known.has(pair.replace(/\.\w+$/, '')));
}

/** The oldest first. The clone's HEAD must be far enough past `at`. */
export function tasksAfter(dir, at, count) {
  const snapshot = git(dir, 'ls-tree', '-r', '-z', '--full-tree', '--name-only', at).split('\0');
  const existing = new Set(snapshot);
  const isPath = pathMatcher(snapshot);
  const log = git(
    dir,
    'log',
    '--no-merges',
    '--no-renames',
    '--reverse',
    '--topo-order',
    '--name-only',
    '--format=%x00%H%x00%an%x00%B%x00',
    `${at}..HEAD`,
  ).split('\0');

  const tasks = new Map();
  for (let i = 1; i < log.length && tasks.size < count; i += 4) {
    const [commit, author, message, changed] = log.slice(i, i + 4);
    const subject = message.split('\n')[0];
    const summary = dropScope(subject).replace(/^\w+!?: /, '');
    if (author.endsWith('[bot]') || CHORE_TYPE.test(subject) || CHORE_START.test(summary) || CHORE_WORD.test(summary))
      continue;
    const files = changed.split('\n').filter(isSource).sort();
    if (files.length < 1 || files.length > 3 || !files.every((file) => existing.has(file))) continue;
    const text = clean(message, isPath);
    if (text.split(/\s+/).filter((word) => /[a-z]/i.test(word)).length < 6 || tasks.has(text)) continue;
    tasks.set(text, { id: commit.slice(0, 12), text, files });
  }
  if (tasks.size < count) throw new Error(`Only ${tasks.size} tasks follow ${at} in ${dir}; update that clone.`);
  return [...tasks.values()];
}
