/** Checks the YAML tree itself, rather than the values made from it, so that every complaint has a line. */
import { posix } from 'node:path';
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import {
  CONTRACT_ROLES,
  RECORD_PATTERN_KEYS,
  type ArchitectureSettings,
  type Contract,
  type ContractRole,
  type Suppression,
  type WorkspaceConfig,
} from '../config.js';
import { compileGlobs } from '../globs.js';
import { HOOK_SWITCH_NAMES, type HookSwitches } from '../hook-switches.js';
import { InputError } from '../input-error.js';
import { nearestName } from '../nearest-name.js';

const KEYS = [
  'include',
  'exclude',
  'generated',
  'vendored',
  'max_file_bytes',
  'build',
  'import_roots',
  'contracts',
  'hooks',
  'suppressions',
  'architecture',
];
const CONTRACT_KEYS = ['name', ...CONTRACT_ROLES, 'tests'];
const SUPPRESSION_KEYS = ['rule', 'path', 'symbol', 'reason', 'expires'];
const BUILD_KEYS = ['os', 'arch', 'tags'];
const SYSTEMS =
  'aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris wasip1 windows zos';
const ARCHITECTURES = '386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm';
const QUOTING_REMEDY = 'put a pattern that starts with *, !, [ or { in quotes';

class ConfigReader {
  private readonly lines = new LineCounter();
  private readonly document: Document;

  constructor(
    private readonly file: string,
    private readonly text: string,
  ) {
    this.document = parseDocument(text, { lineCounter: this.lines, prettyErrors: false });
    visit(this.document, {
      Node: (_key, node) => {
        const isBare = isAlias(node) ? !node.resolve(this.document) : node.tag?.startsWith('!');
        if (isBare) this.fail(node, `YAML gives a leading * or ! its own meaning; ${QUOTING_REMEDY}`);
      },
    });
    const [error] = this.document.errors;
    if (error?.code === 'MULTIPLE_DOCS') this.failAt(error.pos[0], 'a second YAML document starts here; keep one');
    if (error) this.failAt(error.pos[0], `${error.message}; correct the YAML there`);
  }

  top(keys: readonly string[]): ReadonlyMap<string, unknown> {
    return this.section('the file', this.document.contents, keys);
  }

  /** A key without a value counts as absent, as it is when its whole list is commented out. */
  section(name: string, node: unknown, keys: readonly string[]): ReadonlyMap<string, unknown> {
    const values = new Map<string, unknown>();
    if (isBlank(node)) return values;
    if (!isMap(node)) this.fail(node, `${name} must hold "key: value" lines; the keys are ${keys.join(', ')}`);
    for (const pair of node.items) {
      const value = this.resolve(pair.value);
      const key = this.choice('key', pair.key, keys);
      if (!isBlank(value)) values.set(key, value);
    }
    return values;
  }

  choice(name: string, node: unknown, choices: readonly string[]): string {
    const word = this.word(name, node);
    if (choices.includes(word)) return word;
    const nearest = nearestName(word, choices);
    const remedy = nearest === undefined ? `use one of ${choices.join(', ')}` : `did you mean "${nearest}"?`;
    return this.fail(node, `unknown ${name} "${word}"; ${remedy}`);
  }

  patterns(name: string, node: unknown): string[] {
    return this.pathsOf(name, node).map((item) => {
      const pattern = this.word(`each entry of ${name}`, item, `; ${QUOTING_REMEDY}`);
      this.requireInside(item, pattern.replace(/^!?\/?/, ''));
      try {
        compileGlobs([pattern]);
      } catch {
        this.fail(item, `an entry of ${name} is not a usable pattern; write it as in .gitignore`);
      }
      return pattern;
    });
  }

  folders(name: string, node: unknown): string[] {
    return this.pathsOf(name, node).map((item) => this.requireInside(item, this.word(`each entry of ${name}`, item)));
  }

  /** Also takes tags as `go build -tags` does, with commas or spaces between them. */
  tags(name: string, node: unknown): string[] {
    return this.itemsOf(node).flatMap((item) => this.word(`each entry of ${name}`, item).match(/[^\s,]+/g) ?? []);
  }

  byteCount(name: string, node: unknown): number {
    const count = isScalar(node) && typeof node.value !== 'boolean' ? Number(node.value) : NaN;
    if (Number.isSafeInteger(count) && count > 0) return count;
    return this.fail(node, `${name} must be a whole number of bytes above 0, such as 4194304`);
  }

  switches(node: unknown): HookSwitches {
    const entries = [...this.section('hooks', node, HOOK_SWITCH_NAMES)].map(([name, value]) => {
      const word = this.word(`hooks.${name}`, value).toLowerCase();
      if (!/^(?:true|false|on|off|yes|no)$/.test(word)) this.fail(value, `hooks.${name} must be true or false`);
      return [name, /^(?:true|on|yes)$/.test(word)];
    });
    return Object.fromEntries(entries) as HookSwitches;
  }

  suppressions(node: unknown): Suppression[] {
    return this.itemsOf(node).map((item) => {
      const values = this.section('each entry of suppressions', item, SUPPRESSION_KEYS);
      const [rule = '', reason = '', expires = ''] = ['rule', 'reason', 'expires'].map((key) =>
        values.has(key) ? this.word(key, values.get(key)) : this.fail(item, `a suppression needs "${key}"`),
      );
      if (!/^\d{4}-\d\d-\d\d$/.test(expires) || new Date(expires).toJSON()?.slice(0, 10) !== expires)
        this.fail(values.get('expires'), 'expires must be a day, written as 2027-01-31');
      const symbol = values.has('symbol') ? this.word('symbol', values.get('symbol')) : undefined;
      return { rule, paths: this.patterns('path', values.get('path')), symbol, reason, expires };
    });
  }

  architecture(node: unknown): ArchitectureSettings {
    const values = this.section('architecture', node, [...RECORD_PATTERN_KEYS, 'default_status']);
    const lists = RECORD_PATTERN_KEYS.map(
      (key) => [key, this.patterns(`architecture.${key}`, values.get(key))] as const,
    );
    const status = values.get('default_status');
    return {
      ...(Object.fromEntries(lists) as Record<(typeof RECORD_PATTERN_KEYS)[number], string[]>),
      defaultStatus: status ? this.choice('default_status', status, ['accepted', 'proposed', 'draft']) : undefined,
    };
  }

  contracts(node: unknown): Contract[] {
    const names = new Set<string>();
    return this.itemsOf(node).map((item) => {
      const values = this.section('each entry of contracts', item, CONTRACT_KEYS);
      if (!values.has('name')) this.fail(item, 'a contract needs a name; add "name: ..."');
      const name = this.word('the name of a contract', values.get('name'));
      if (names.has(name)) this.fail(item, `two contracts are named "${name}"; rename one`);
      names.add(name);
      const lists = CONTRACT_ROLES.map((role) => [role, this.symbols(role, values.get(role))] as const);
      if (lists.every(([, symbols]) => symbols.length === 0))
        this.fail(item, `the contract "${name}" names no symbol; list some under "symbols"`);
      const roles = Object.fromEntries(lists) as Record<ContractRole, string[]>;
      return { name, ...roles, tests: this.patterns('tests', values.get('tests')) };
    });
  }

  private symbols(name: string, node: unknown): string[] {
    return this.pathsOf(name, node).map((item) => {
      const remedy = 'write module:symbol, with no space after the colon';
      const written = this.word(`each entry of ${name}`, item, `; ${remedy}`);
      return /^.+[:#]\S+$/.test(written) ? written : this.fail(item, `"${written}" does not name a symbol; ${remedy}`);
    });
  }

  private requireInside(node: unknown, written: string): string {
    const path = posix.normalize(written.replaceAll('\\', '/'));
    if (/^(?:\/|[a-z]:\/|\.\.(?:\/|$))/i.test(path)) {
      this.fail(node, `"${written}" is not inside the root; write it relative to the folder of ${this.file}`);
    }
    return path.replace(/\/$/, '').replace(/^\.$/, '');
  }

  /** YAML joins lines that lack their dashes into one text, which would match nothing. */
  private pathsOf(name: string, node: unknown): unknown[] {
    const items = this.itemsOf(node);
    for (const item of items) {
      if (!isScalar(item)) continue;
      const text = item.source?.trim() ?? '';
      const mayBeSeveral = item === node && item.type === 'PLAIN' && /\s/.test(text);
      if (mayBeSeveral || text.includes('\n')) this.fail(item, `${name} must be a list; write it as ["a", "b"]`);
    }
    return items;
  }

  /** One value stands for a list of one. */
  private itemsOf(node: unknown): unknown[] {
    return (isSeq(node) ? node.items : [node]).map((item) => this.resolve(item)).filter((item) => !isBlank(item));
  }

  /** As written, since YAML takes a folder called `1.10` or the architecture `386` for a number. */
  private word(name: string, node: unknown, remedy = ''): string {
    const word = isScalar(node) ? node.source?.trim() : undefined;
    return word || this.fail(node, `${name} must be a piece of text${remedy}`);
  }

  private resolve(node: unknown): unknown {
    return isAlias(node) ? node.resolve(this.document) : node;
  }

  private fail(node: unknown, problem: string): never {
    this.failAt((isNode(node) && node.range?.[0]) || 0, problem);
  }

  private failAt(offset: number, problem: string): never {
    const { line } = this.lines.linePos(offset);
    // Pasted from a web page, it looks like a space and makes YAML complain about something else.
    const hasNoBreakSpace = /(?:^\s*-?|:)\u00A0/.test(this.text.split('\n')[line - 1] ?? '');
    const cause = hasNoBreakSpace ? 'this line has a no-break space (U+00A0); type a plain space instead' : problem;
    throw new InputError('bad_config', `${this.file}:${line}: ${cause}${cause.endsWith('?') ? '' : '.'}`);
  }
}

function isBlank(node: unknown): boolean {
  return node === undefined || node === null || (isScalar(node) && node.value === null);
}

/** Of a file in any folder. Only the root's has other keys that count. */
export function parseHookSwitches(file: string, text: string): HookSwitches {
  const reader = new ConfigReader(file, text);
  return reader.switches(reader.top(KEYS).get('hooks'));
}

export function parseSuppressions(file: string, text: string): Suppression[] {
  const reader = new ConfigReader(file, text);
  return reader.suppressions(reader.top(KEYS).get('suppressions'));
}

export function parseArchitectureSettings(file: string, text: string): ArchitectureSettings {
  const reader = new ConfigReader(file, text);
  return reader.architecture(reader.top(KEYS).get('architecture'));
}

export function parseConfig(file: string, text: string, defaults: WorkspaceConfig): WorkspaceConfig {
  const reader = new ConfigReader(file, text);
  const top = reader.top(KEYS);
  // They are checked here and kept apart, since a change to the configuration rebuilds the index.
  reader.switches(top.get('hooks'));
  reader.suppressions(top.get('suppressions'));
  reader.architecture(top.get('architecture'));
  const build = reader.section('build', top.get('build'), BUILD_KEYS);
  const [os, arch, maxFileBytes] = [build.get('os'), build.get('arch'), top.get('max_file_bytes')];
  return {
    include: reader.patterns('include', top.get('include')),
    exclude: reader.patterns('exclude', top.get('exclude')),
    generated: reader.patterns('generated', top.get('generated')),
    vendored: reader.patterns('vendored', top.get('vendored')),
    maxFileBytes: maxFileBytes ? reader.byteCount('max_file_bytes', maxFileBytes) : defaults.maxFileBytes,
    build: {
      os: os ? reader.choice('build.os', os, SYSTEMS.split(' ')) : defaults.build.os,
      arch: arch ? reader.choice('build.arch', arch, ARCHITECTURES.split(' ')) : defaults.build.arch,
      tags: reader.tags('build.tags', build.get('tags')),
    },
    importRoots: reader.folders('import_roots', top.get('import_roots')),
    ...(top.has('contracts') && { contracts: reader.contracts(top.get('contracts')) }),
  };
}
