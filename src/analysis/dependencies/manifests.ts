/** Files that declare dependencies which no supported lock file resolves. */
import { baseNameOf } from '../../workspace/paths.js';
import type { Ecosystem } from './model.js';

export interface ManifestKind {
  readonly name: RegExp;
  /** A lock file of this ecosystem beside it resolves it. */
  readonly ecosystem?: Ecosystem;
  /** Without a match it declares nothing, and needs no lock file. */
  readonly declares: RegExp;
  readonly reason: string;
}

function unlocked(name: RegExp, ecosystem: Ecosystem, declares: RegExp, remedy: string): ManifestKind {
  return { name, ecosystem, declares, reason: `has no lock file, so its dependencies are not listed; ${remedy}` };
}

const PYTHON_REMEDY = 'run uv lock, poetry lock or pip-compile';
const NOT_READ = 'is of a format that is not read, so its dependencies are not listed';

const KINDS: readonly ManifestKind[] = [
  unlocked(
    /^package\.json$/,
    'npm',
    /"(?:d|devD|optionalD)ependencies"\s*:\s*\{\s*"/,
    'lock it with npm, pnpm or Yarn',
  ),
  unlocked(/^pyproject\.toml$/, 'PyPI', /dependencies\s*(?:\]|=\s*\[\s*[^\s\]])|dependency-groups/, PYTHON_REMEDY),
  unlocked(/^setup\.(?:py|cfg)$/, 'PyPI', /install_requires/, PYTHON_REMEDY),
  unlocked(/^requirements.*\.in$/, 'PyPI', /^\w/m, 'run pip-compile'),
  unlocked(/^Cargo\.toml$/, 'crates.io', /dependencies(?:\.|\]\s*[^\s[])/, 'run cargo generate-lockfile'),
  unlocked(/^composer\.json$/, 'Packagist', /"require(?:-dev)?"\s*:\s*\{[^}]*\//, 'run composer update'),
  unlocked(/^(?:Gemfile|gems\.rb)$/, 'RubyGems', /^\s*gem/m, 'run bundle lock'),
  unlocked(/\.(?:cs|fs|vb)proj$/, 'NuGet', /<PackageReference\b/, 'run dotnet restore --use-lock-file'),
  unlocked(
    /^build\.gradle(?:\.kts)?$/,
    'Maven',
    /\bdependencies\s*\{/,
    'turn on dependency locking and run gradle dependencies --write-locks',
  ),
  { name: /^pom\.xml$/, declares: /<dependency>/, reason: NOT_READ },
  {
    name: /^(?:Pipfile\.lock|pdm\.lock|bun\.lockb?|deno\.lock|packages\.config|paket\.lock|build\.sbt|Package\.swift|Podfile|pubspec\.yaml|mix\.exs|conanfile\.(?:txt|py)|vcpkg\.json|renv\.lock|stack\.yaml)$/,
    declares: /^/,
    reason: NOT_READ,
  },
];

export function manifestKindOf(path: string): ManifestKind | undefined {
  const base = baseNameOf(path);
  return KINDS.find(({ name }) => name.test(base));
}
