/** The lists of `file_history`. Each is made from the subject's commits, newest first. */
import { isFix } from '../../../analysis/history/churn.js';
import { coChangesIn } from '../../../analysis/history/co-change.js';
import { oneLine } from '../../../analysis/history/commit-records.js';
import type { LineCount } from '../../../analysis/history/line-counts.js';
import type { Commit } from '../../../analysis/history/model.js';
import { compareText } from '../../../graph/model.js';
import { section, type Row, type Section } from '../../../toolkit/report.js';
import { clipped, counted } from '../../../toolkit/wording.js';
import { dayOf } from './wording.js';

// Git accepts it in place of the whole id, even in the largest repositories.
const SHORT_ID_LENGTH = 10;
const MAX_SUBJECT_LENGTH = 100;
const MAX_AUTHOR_LENGTH = 40;

type PathTest = (path: string) => boolean;

interface Tally {
  readonly name: string;
  commits: number;
  last: number;
}

function talliesOf(commits: readonly Commit[], namesOf: (commit: Commit) => readonly string[]): Tally[] {
  const tallies = new Map<string, Tally>();
  for (const commit of commits) {
    for (const name of namesOf(commit)) {
      const tally = tallies.get(name) ?? { name, commits: 0, last: 0 };
      tally.commits++;
      tally.last = Math.max(tally.last, commit.time);
      tallies.set(name, tally);
    }
  }
  return [...tallies.values()].sort((a, b) => b.commits - a.commits || b.last - a.last || compareText(a.name, b.name));
}

function tallyText({ commits, last }: Tally): string {
  return `${counted(commits, 'commit')}, last ${dayOf(last)}`;
}

export function commitsSection(
  heading: string,
  commits: readonly Commit[],
  counts: ReadonlyMap<string, LineCount> | undefined,
): Section {
  const rowOf = (commit: Commit): Row => {
    const { id, time, author, subject, paths, isBulk } = commit;
    const lines = counts?.get(id);
    const who = `${id.slice(0, SHORT_ID_LENGTH)} ${dayOf(time)} ${clipped(author, MAX_AUTHOR_LENGTH)}`;
    const size = `${lines ? `  +${lines.added} -${lines.removed}` : ''}${isBulk ? ` [bulk: ${paths.length} files]` : ''}`;
    return {
      text: `  ${who}: ${clipped(subject, MAX_SUBJECT_LENGTH)}${size}`,
      data: {
        id,
        date: dayOf(time),
        author,
        subject,
        ...lines,
        files: paths.length,
        is_fix: isFix(commit),
        is_bulk: isBulk,
      },
    };
  };
  return section('commits', heading, commits, rowOf, heading);
}

export function authorsSection(commits: readonly Commit[]): Section {
  const authors = talliesOf(commits, ({ author }) => [author]);
  return section('authors', `authors: ${authors.length}`, authors, (tally) => ({
    text: `  ${clipped(tally.name, MAX_AUTHOR_LENGTH)}  ${tallyText(tally)}`,
    data: { ...tally, last: dayOf(tally.last) },
  }));
}

export function filesSection(commits: readonly Commit[], isListed: PathTest): Section {
  const files = talliesOf(commits, ({ paths, isBulk }) => (isBulk ? [] : paths)).filter(({ name }) => isListed(name));
  return section('files', `files, most changed first: ${files.length}`, files, (tally) => ({
    text: `  ${oneLine(tally.name)}  ${tallyText(tally)}`,
    data: { file: tally.name, commits: tally.commits, last: dayOf(tally.last) },
  }));
}

export function coChangeSection(commits: readonly Commit[], isCandidate: PathTest): Section {
  const found = coChangesIn(commits, isCandidate);
  const total = commits.filter(({ isBulk }) => !isBulk).length;
  return section(
    'co_changes',
    `changes with: ${counted(found.length, 'file')}`,
    found,
    ({ path, support, confidence }) => {
      const percent = Math.round(confidence * 100);
      return {
        text: `  ${oneLine(path)}  ${support} of ${total} commits (${percent}%)`,
        data: { file: path, support, confidence: percent / 100 },
      };
    },
  );
}

export function renamesSection(commits: readonly Commit[], isOwn: PathTest): Section {
  const found = commits.flatMap(({ id, time, renames }) =>
    renames.filter(({ path }) => isOwn(path)).map(({ from, to }) => ({ commit: id, date: dayOf(time), from, to })),
  );
  return section('renames', `renames: ${found.length}`, found, (rename) => ({
    text: `  ${rename.commit.slice(0, SHORT_ID_LENGTH)} ${rename.date} ${oneLine(rename.from)} -> ${oneLine(rename.to)}`,
    data: rename,
  }));
}
