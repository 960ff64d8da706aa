// The licences of other people's code that ships inside dist/.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readJson, root } from './project.mjs';

/** The folders of the packages that these files are in. */
export function packagesOf(inputs) {
  return inputs.flatMap(
    (input) => /^[^\0]*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input.replaceAll('\\', '/'))?.[0] ?? [],
  );
}

/** Some packages have their licence only as the last section of their README. */
function licenceInReadme(folder) {
  const readme = readdirSync(folder).find((file) => /^readme/i.test(file));
  const section =
    readme &&
    /^#+ (?:licen[cs]e|copyright and licensing)\s*$(.*)/ims.exec(readFileSync(join(folder, readme), 'utf8'))?.[1];
  return section && /copyright|creative commons zero/i.test(section) ? [section.trim()] : [];
}

function noticeOf(folder) {
  const { name, version, license } = readJson(folder, 'package.json');
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice|copying)/i.test(file));
  const texts = files.sort().map((file) => readFileSync(join(folder, file), 'utf8').trim());
  if (texts.length === 0) texts.push(...licenceInReadme(folder));
  if (texts.length === 0) throw new Error(`${name} is bundled, but has no licence to ship with it.`);
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

export function noticesFor(folders) {
  const notices = [...new Set([...new Set(folders)].map((folder) => noticeOf(resolve(root, folder))))].sort();
  const introduction = 'Sextant ships code from the packages below, each under its own licence.';
  return `${[introduction, ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
