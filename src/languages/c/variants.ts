/** One name is often declared several times in a repository: in each of its programs, and for each platform. */
import type { ModuleHost, ModuleResolver, Reaches } from '../../facts/modules.js';
import { nearestTo } from '../common/namespaces.js';
import { DECLARED_ROOT, isHeader, LINKED_ROOT } from './names.js';
import { BUILTIN_NAMES } from './prelude.js';

const UNIX = 'unix';
const PLATFORMS: Readonly<Record<string, string>> = {
  windows: 'win|win32|win64|w32|windows|winrt|msvc|mingw',
  darwin: 'darwin|mac|macos|osx|apple|ios',
  linux: 'linux',
  freebsd: 'freebsd|bsd',
  openbsd: 'openbsd',
  netbsd: 'netbsd',
  solaris: 'solaris|sunos',
  android: 'android',
  other: 'aix|os390|zos|ibmi|haiku|hurd|qnx|cygwin|fuchsia|emscripten|wasi',
  [UNIX]: 'unix|posix',
};
const PATTERNS = Object.entries(PLATFORMS).map(
  ([platform, words]) => [platform, new RegExp(`(?:^|[/_.-])(?:${words})[/_.-]`, 'i')] as const,
);
// Most paths name none, and this is asked for every name that a file uses.
const ANY_PLATFORM = new RegExp(`(?:^|[/_.-])(?:${Object.values(PLATFORMS).join('|')})[/_.-]`, 'i');

export function isTestFile(path: string): boolean {
  return /(?:^|\/)(?:(?:unit_?)?tests?\/|test[_-][^/]+$)|[_.-](?:unit)?tests?\.\w+$|[a-z]Tests?\.\w+$/.test(path);
}

function platformOf(path: string): string | undefined {
  return ANY_PLATFORM.test(path) ? PATTERNS.find(([, pattern]) => pattern.test(path))?.[0] : undefined;
}

/** 2 for a file of the platform that `from` is built for, 1 for one that may serve it, and 0 for another's. */
function fitFor(host: ModuleHost, from: string): (path: string) => number {
  const [own, { os }] = [platformOf(from), host.settings.build];
  const wanted = own === undefined || (own === UNIX && os !== 'windows') ? os : own;
  return (path) => {
    const platform = platformOf(path);
    return platform === wanted ? 2 : platform === undefined || (platform === UNIX && wanted !== 'windows') ? 1 : 0;
  };
}

function preferring(paths: readonly string[], isBetter: (path: string) => boolean): readonly string[] {
  const better = paths.length > 1 ? paths.filter(isBetter) : paths;
  return better.length > 0 ? better : paths;
}

export function forPlatformOf(host: ModuleHost, paths: readonly string[], from: string): readonly string[] {
  if (paths.length < 2) return paths;
  const fitOf = fitFor(host, from);
  return preferring(paths, (path) => fitOf(path) > 0);
}

export function variantRules(host: ModuleHost): Pick<ModuleResolver, 'visibleAmong' | 'definersAmong'> {
  const definersAmong = (all: readonly string[], from: string, announcer: string, reaches: Reaches): string[] => {
    const fitOf = fitFor(host, from);
    let paths = preferring(all, (path) => path === from);
    paths = preferring(paths, (path) => !isTestFile(path) || isTestFile(from));
    const variants = platformOf(from) === undefined ? paths.filter((path) => fitOf(path) === 0) : [];
    paths = preferring(paths, (path) => fitOf(path) > 0);
    paths = preferring(paths, (path) => reaches(path, announcer));
    paths = nearestTo(nearestTo(paths, from), announcer).toSorted((a, b) => fitOf(a) - fitOf(b));
    return [...variants.filter((path) => !paths.includes(path)), ...paths];
  };
  return {
    definersAmong,
    visibleAmong(paths, from, name, reaches) {
      if (paths.length === 1 && paths[0] === from) return paths;
      const fitOf = fitFor(host, from);
      const mayServe = (path: string): boolean => fitOf(path) > 0 && (!isTestFile(path) || isTestFile(from));
      if (name.startsWith(`${LINKED_ROOT}.`)) return nearestTo(paths.filter(mayServe), from);
      // Of two definitions of a macro the last counts, and one that the file itself makes anew is never looked up.
      const included = paths
        .filter((path) => reaches(from, path))
        .sort((a, b) => Number(b === from) - Number(a === from));
      if (BUILTIN_NAMES.has(name.slice(DECLARED_ROOT.length + 1))) return included.filter((path) => fitOf(path) > 0);
      // Only a file for several platforms has branches that use another's header.
      const isShared = (platformOf(from) ?? UNIX) === UNIX;
      if (included.length > 0)
        return isShared ? forPlatformOf(host, included, from) : included.filter((path) => fitOf(path) > 0);
      // A header may rely on what is included before it, and a build may include one by a flag or a macro.
      return nearestTo(paths.filter(isHeader).filter(mayServe), from);
    },
  };
}
