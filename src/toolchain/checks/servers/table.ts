/** The language servers that Sextant knows, and those that the user has configured. */
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { extname, isAbsolute, join } from 'node:path';
import type { WorkspaceConfig } from '../../../workspace/config.js';
import type { MissingCompiler, SearchPlaces } from '../../compiler.js';
import { npmPackages, programsAt, programsOnPath } from '../../installed.js';
import type { ServerSettings } from '../../language-server.js';
import type { Launch } from '../../program.js';
import { locatePyright, settingsFor } from '../../python/driver.js';
import type { CheckSettings } from '../../settings/schema.js';

export interface ServerPlaces extends SearchPlaces {
  readonly config: WorkspaceConfig;
}

export interface ServerSpec {
  readonly name: string;
  /** By extension. */
  readonly languageIds: Readonly<Record<string, string>>;
  locate(places: ServerPlaces): Launch | MissingCompiler;
  settings?(places: ServerPlaces): ServerSettings;
  readonly initializationOptions?: object;
  /** The names of the files that say how it reads all the others. */
  readonly buildFiles?: RegExp;
  /** Whether other files' errors follow the text of an open file, rather than the disk's. */
  readonly readsOverlay: boolean;
  /** It offers pulling only some time after it has started. */
  readonly pullsLate?: boolean;
  /** Its compiler's errors come apart from its own, from a run of `cargo check`. */
  readonly hasFlycheck?: boolean;
  /** How long it may take to push a file's diagnostics. */
  readonly pushLimitMs?: number;
  /** A diagnostic by which it says that it has not looked at the file. */
  readonly blindness?: RegExp;
}

function onPath(
  name: string,
  args: readonly string[],
  root: string,
  remedy: string,
  more: readonly string[] = [],
): Launch | MissingCompiler {
  const [command] = isAbsolute(name)
    ? programsAt(name)
    : [...programsOnPath(name), ...more.flatMap((path) => programsAt(path))];
  return command === undefined ? { missing: `${name} was not found; ${remedy}.` } : { command, args, cwd: root };
}

const each = (id: string, ...extensions: string[]): Record<string, string> =>
  Object.fromEntries(extensions.map((one) => [one, id]));

// It would otherwise download typings.
const NO_DOWNLOADS = {
  disableAutomaticTypeAcquisition: true,
  tsserver: { automaticTypeAcquisition: { enabled: false } },
};
const BUILD_DESCRIPTIONS = ['compile_commands.json', 'build/compile_commands.json', 'compile_flags.txt', '.clangd'];

const KNOWN: readonly ServerSpec[] = [
  {
    name: 'typescript',
    buildFiles: /^(?:[jt]sconfig.*|package)\.json$/,
    languageIds: {
      ...each('typescript', '.ts', '.mts', '.cts'),
      ...each('javascript', '.js', '.mjs', '.cjs'),
      '.tsx': 'typescriptreact',
      '.jsx': 'javascriptreact',
    },
    locate(places) {
      const found = npmPackages('typescript', 'tsc', places).find(({ version }) => parseInt(version) >= 7);
      if (!found) return { missing: 'TypeScript 7 was not found; run `npm install --global typescript@7`.' };
      return { command: process.execPath, args: [join(found.folder, 'bin/tsc'), '--lsp', '--stdio'], cwd: places.root };
    },
    settings: () => ({ 'js/ts': NO_DOWNLOADS, typescript: NO_DOWNLOADS, javascript: NO_DOWNLOADS }),
    readsOverlay: true,
  },
  {
    name: 'pyright',
    buildFiles: /^(?:pyrightconfig\.json|pyproject\.toml)$/,
    languageIds: each('python', '.py', '.pyi'),
    locate(places) {
      const found = locatePyright(places);
      return 'missing' in found ? found : found.launch;
    },
    settings: settingsFor,
    readsOverlay: true,
    pullsLate: true,
  },
  {
    name: 'gopls',
    buildFiles: /^go\.(?:mod|work)$/,
    languageIds: each('go', '.go'),
    locate: ({ root }) =>
      onPath('gopls', [], root, 'run `go install golang.org/x/tools/gopls@latest`', [join(homedir(), 'go/bin/gopls')]),
    settings: ({ config: { build } }) => ({
      gopls: build.tags.length > 0 ? { buildFlags: [`-tags=${build.tags.join(',')}`] } : {},
    }),
    initializationOptions: { pullDiagnostics: true },
    readsOverlay: true,
    blindness: /^No packages found for open file|^This file is within module/,
  },
  {
    name: 'rust-analyzer',
    buildFiles: /^Cargo\.toml$/,
    languageIds: each('rust', '.rs'),
    locate: ({ root }) => onPath('rust-analyzer', [], root, 'run `rustup component add rust-analyzer`'),
    readsOverlay: false,
    hasFlycheck: true,
    blindness: /not included (?:anywhere )?in (?:any crates|the module tree)/,
  },
  {
    name: 'clangd',
    buildFiles: /^(?:compile_commands\.json|compile_flags\.txt|\.clangd)$/,
    languageIds: { ...each('c', '.c'), ...each('cpp', '.h', '.cc', '.cpp', '.cxx', '.hh', '.hpp', '.hxx') },
    // Without the flags of the build, nearly every error is a header that it cannot find. Its index would be written into the root.
    locate: ({ root }) =>
      BUILD_DESCRIPTIONS.some((path) => existsSync(join(root, path)))
        ? onPath('clangd', ['--background-index=false', '--log=error'], root, 'install it with your package manager')
        : { missing: 'clangd needs compile_commands.json; for CMake, pass -DCMAKE_EXPORT_COMPILE_COMMANDS=ON.' },
    readsOverlay: false,
    pushLimitMs: 60_000,
  },
];

/** A configured one that has a known one's name takes the rest from that. */
export function serverSpecsOf({ servers = {} }: CheckSettings): ServerSpec[] {
  const configured = Object.entries(servers).map(
    ([name, { command, extensions, language_id: id, settings }]): ServerSpec => {
      const [known, [program = '', ...args]] = [KNOWN.find((spec) => spec.name === name), command];
      const own = extensions?.map((written) => `.${written.replace(/^\*?\./, '').toLowerCase()}`);
      return {
        readsOverlay: false,
        ...known,
        name,
        languageIds: own
          ? Object.fromEntries(own.map((one) => [one, id ?? known?.languageIds[one] ?? one.slice(1)]))
          : (known?.languageIds ?? {}),
        locate: ({ root }) => onPath(program, args, root, `correct checks.servers.${name} with \`sextant config\``),
        ...(settings && { settings: () => settings }),
      };
    },
  );
  return [...configured, ...KNOWN.filter(({ name }) => !Object.hasOwn(servers, name))];
}

export function languageIdOf({ languageIds }: ServerSpec, path: string): string | undefined {
  const extension = extname(path).toLowerCase();
  return Object.hasOwn(languageIds, extension) ? languageIds[extension] : undefined;
}
