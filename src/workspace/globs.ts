/** Patterns as in `.gitignore`, plus braces. The last pattern that matches a file, or a folder above it, decides. */
import picomatch from 'picomatch';

interface Rule {
  readonly negated: boolean;
  readonly expressions: readonly RegExp[];
}

function compile(pattern: string): Rule {
  const negated = pattern.startsWith('!');
  const written = pattern.slice(negated ? 1 : 0).replaceAll('\\', '/');
  const isAnchored = /^\/|\/[^/]/.test(written);
  // Folders such as `app/(shop)` are common, and a `.gitignore` gives these characters no meaning.
  const body = written.replace(/^\.?\/+|\/+$/g, '').replace(/[()|"]|(?<!\[)!/g, String.raw`\$&`);
  if (body === '' || body === '.') return { negated, expressions: [/^/] };
  const glob = isAnchored ? body : `**/${body}`;
  const globs = written.endsWith('/') ? [`${glob}/**/*`] : [glob, `${glob}/**/*`];
  const options = { dot: true, posix: true, noextglob: true, windows: false };
  return { negated, expressions: globs.map((each) => picomatch.makeRe(each, options)) };
}

/** Gives true for a path that the patterns select, false for one that `!` takes back, and otherwise undefined. */
export function compileGlobs(patterns: readonly string[]): (path: string) => boolean | undefined {
  const rules = patterns.map(compile).reverse();
  return (path) => {
    const rule = rules.find(({ expressions }) => expressions.some((expression) => expression.test(path)));
    return rule && !rule.negated;
  };
}
