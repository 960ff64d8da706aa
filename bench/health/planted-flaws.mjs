// Adds the files of flaws/ to a copy of an application.
//
// `-- PATH --` starts text that is appended to PATH, and `-- PATH after LINE --` text that goes below that line. A line
// that ends in the comment `@ flaw KIND: SHAPE` must be reported, and one that ends in `@ safe KIND: SHAPE` must not.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const HEADING = /^-- (\S+)(?: after (.+))? --\n/m;
const MARK = /\s+(?:\/\/|#)@ (flaw|safe) (\w+): (.+)$/;

/** Secrets are made here, the same on each run, so that this repository holds nothing that looks like one. */
const withSecrets = (text) =>
  text.replaceAll(/\{\{random (\d+)\}\}/g, (seed, length) =>
    createHash('sha512').update(seed).digest('base64').replaceAll(/\W/g, '').slice(0, Number(length)),
  );

function insert(target, anchor, text) {
  const old = existsSync(target) ? readFileSync(target, 'utf8') : '';
  if (anchor && !old.includes(`${anchor}\n`)) throw new Error(`${target} has no line "${anchor}".`);
  mkdirSync(dirname(target), { recursive: true });
  const at = anchor ? old.indexOf(`${anchor}\n`) + anchor.length + 1 : old.length;
  writeFileSync(target, old.slice(0, at) + text + old.slice(at));
}

/** Gives the files that it made and the marked lines. The marks are left out of the copy, where they could be hints. */
export function plantFlaws(root, name) {
  const parts = withSecrets(readFileSync(new URL(`flaws/${name}.txt`, import.meta.url), 'utf8')).split(HEADING);
  const [files, marks] = [new Set(), []];
  for (let part = 1; part < parts.length; part += 3) {
    const [file, anchor, text] = parts.slice(part, part + 3);
    if (!existsSync(join(root, file))) files.add(file);
    const lines = text.split('\n').map((source, index) => {
      const [, verdict, kind, shape] = MARK.exec(source) ?? [];
      if (verdict && !files.has(file)) throw new Error(`${file} exists already, so its marks would be misplaced.`);
      if (verdict) marks.push({ file, line: index + 1, isFlaw: verdict === 'flaw', kind, shape });
      return source.replace(MARK, '');
    });
    insert(join(root, file), anchor, lines.join('\n'));
  }
  return { files, marks };
}
