/** Gemfile.lock. Groups are only in the Gemfile, which is Ruby and is never run: its usual forms are read. */
import { joinPath } from '../../../languages/common/module-paths.js';
import type { LockedPackage, LockFormat } from '../format.js';

const DEV_GROUPS = new Set(['development', 'test', 'doc', 'docs', 'lint', 'ci']);
const SPEC = /^ {4}(\S+) \(([^-)]+)[^)]*\).*((?:\n {6}\S.*)*)/gm;
const OPENS_BLOCK = /\bdo\s*(?:\|.*\|)?$|^(?:if|unless|case|begin|while|def)\b(?!.*\bend$)/;

/** The gems that are only in groups for development. */
function gemsForDev(gemfile: string): Set<string> {
  const blocks: string[][] = [];
  const isDev = new Map<string, boolean>();
  const wordsOf = (text = ''): string[] => text.replace(/%[iw]|\w+:\s.*/g, '').match(/\w+/g) ?? [];
  for (const written of gemfile
    .replace(/#.*/g, '')
    .replace(/,\s*\n/g, ', ')
    .split('\n')) {
    const line = written.trim();
    const name = /^gem[\s(]+["']([^"']+)/.exec(line)?.[1];
    if (name !== undefined) {
      const groups = [
        ...blocks.flat(),
        ...wordsOf(/\bgroups?(?::|\s*=>)\s*((?:%\w)?[[(].*?[\])]|\S+)/.exec(line)?.[1]),
      ];
      isDev.set(name, isDev.get(name) !== false && groups.length > 0 && groups.every((each) => DEV_GROUPS.has(each)));
    } else if (OPENS_BLOCK.test(line)) blocks.push(wordsOf(/^group\b(.*)\bdo$/.exec(line)?.[1]));
    else if (/^end\b/.test(line)) blocks.pop();
  }
  return new Set([...isDev.keys()].filter((name) => isDev.get(name)));
}

export const bundler: LockFormat = {
  ecosystem: 'RubyGems',
  read(source) {
    const sections = source.text.replace(/\s+\n/g, '\n').split(/^(?=[A-Z])/m);
    const listed = sections.find((section) => section.startsWith('DEPENDENCIES'));
    if (listed === undefined) throw new Error('it has no DEPENDENCIES section');
    const gemfile = source.path.replace(/\.locked$/, '.rb').replace(/\.lock$/, '');
    const forDev = gemsForDev(source.textOf(gemfile) ?? '');
    const direct: string[] = listed.match(/(?<=^ {2})[^\s!]+/gm) ?? [];
    const declared = direct.filter((name) => !forDev.has(name));
    const packages: LockedPackage[] = [];
    for (const section of sections.filter((each) => /^(?:GEM|GIT|PATH|PLUGIN SOURCE)\n/.test(each))) {
      const folder = /^PATH\n {2}remote: (.*)/.exec(section)?.[1];
      for (const [, name = '', version, below = ''] of section.matchAll(SPEC)) {
        const needs: string[] = below.match(/(?<=^ {6})\S+/gm) ?? [];
        if (folder !== '.')
          packages.push({ key: name, name, version, isFromRegistry: section.startsWith('GEM'), needs });
        else {
          declared.push(...needs);
          const gemspec = source.textOf(joinPath(source.folder, `${name}.gemspec`)) ?? '';
          for (const [, gem = ''] of gemspec.matchAll(/^[^#\n]*add_development_dependency[\s(]+["']([^"']+)/gm))
            if (!needs.includes(gem)) forDev.add(gem);
        }
      }
    }
    return {
      packages,
      declared: declared.filter((name) => !forDev.has(name)),
      declaredForDev: direct.filter((name) => forDev.has(name)),
    };
  },
};
