/** Patterns as in `.gitignore`, plus braces. The last pattern that matches a file, or a folder above it, decides. */
import picomatch from 'picomatch';

function expressionsOf(pattern: string): RegExp[] {
  const written = pattern.replace(/^!/, '').replaceAll('\\', '/');
  const isAnchored = /^\/|\/[^/]/.test(written);
  // Folders such as `app/(shop)` are common, and a `.gitignore` gives these characters no meaning.
  const body = written.replace(/^\.?\/+|\/+$/g, '').replace(/[()|"]|(?<!\[)!/g, String.raw`\$&`);
  if (body === '' || body === '.') return [/^/];
  const glob = isAnchored ? body : `**/${body}`;
  const globs = written.endsWith('/') ? [`${glob}/**/*`] : [glob, `${glob}/**/*`];
  const options = { dot: true, posix: true, noextglob: true, windows: false };
  return globs.map((each) => picomatch.makeRe(each, options));
}

/** Gives true for a path that the patterns select, false for one that `!` takes back, and otherwise undefined. */
export function compileGlobs(patterns: readonly string[]): (path: string) => boolean | undefined {
  const decider = compileDecider(patterns);
  return (path) => {
    const pattern = decider(path);
    return pattern === undefined ? undefined : !pattern.startsWith('!');
  };
}

/** Gives the pattern that decides for a path, as it was written. */
export function compileDecider(patterns: readonly string[]): (path: string) => string | undefined {
  const rules = patterns.map((pattern) => ({ pattern, expressions: expressionsOf(pattern) })).reverse();
  return (path) => rules.find(({ expressions }) => expressions.some((expression) => expression.test(path)))?.pattern;
}
