/** The kinds of YAML whose structure is known. Each says which keys make an outline, and what they refer to. */
import { isMap } from 'yaml';
import { baseNameOf } from '../../../workspace/paths.js';
import { pathIn, wordsIn } from '../names.js';
import { childNamed, keysBelow, textAt, type Key, type KeyReader } from './keys.js';

export interface Dialect {
  readonly name: string;
  matches(root: Key, path: string): boolean;
  /** Every key starts as a detail. A root that is given a name becomes an entry itself. */
  describe(root: Key, reader: KeyReader): void;
}

function show(key: Key, kind = key.entry.kind, name = key.entry.name): void {
  Object.assign(key.entry, { kind, name, isDetail: undefined });
}

export function showLevels(key: Key | undefined, levels: number): void {
  for (const child of levels > 0 ? (key?.children ?? []) : []) {
    show(child);
    showLevels(child, levels - 1);
  }
}

/** Of a command, only the paths of the files that it runs are kept. */
function noteScripts(key: Key, reader: KeyReader, fields: readonly string[]): void {
  for (const { text, line } of fields.flatMap((field) => reader.scalarsOf(childNamed(key, field)))) {
    for (const [offset, command] of text.split('\n').entries()) {
      const paths = wordsIn(command).flatMap((word) => pathIn(word) ?? []);
      for (const name of paths) key.entry.mentions.push({ kind: 'path', name, line: line + offset });
    }
  }
}

/** A list of names, a mapping from them, or a list of mappings that each hold one under `job`. */
function noteSiblings(key: Key, reader: KeyReader, field: string, prefix: string): void {
  const list = childNamed(key, field);
  const nested = (list?.children ?? []).flatMap((child) =>
    isMap(list?.value)
      ? { text: child.entry.name, line: child.entry.startLine }
      : reader.scalarsOf(childNamed(child, 'job')),
  );
  for (const { text, line } of [...reader.scalarsOf(list), ...nested])
    key.entry.mentions.push({ kind: 'entry', name: prefix + text, line });
}

const CONTAINER_LISTS = new Set(['containers', 'initContainers', 'ephemeralContainers']);

function describeResource(key: Key, reader: KeyReader): void {
  const kind = textAt(key, 'kind') ?? '';
  const name = textAt(key, 'metadata', 'name') ?? textAt(key, 'metadata', 'generateName');
  show(key, 'resource', name === undefined ? kind : `${kind}/${name}`);
  const items = kind.endsWith('List') ? (childNamed(key, 'items')?.children ?? []) : [];
  for (const item of items) if (textAt(item, 'kind')) describeResource(item, reader);
  if (items.length > 0) return;
  for (const list of keysBelow(key).filter(({ entry }) => CONTAINER_LISTS.has(entry.name))) {
    for (const container of list.children.filter(({ entry }) => entry.kind === 'item')) {
      show(container, list.entry.name === 'initContainers' ? 'init_container' : 'container');
      noteScripts(container, reader, ['command', 'args']);
    }
  }
}

function noteLocalAction(key: Key, reader: KeyReader): void {
  for (const { text, line } of reader.scalarsOf(childNamed(key, 'uses')))
    if (text.startsWith('./')) key.entry.mentions.push({ kind: 'path', name: text.slice(2), line });
}

function describeSteps(holder: Key | undefined, reader: KeyReader): void {
  for (const step of childNamed(holder, 'steps')?.children ?? []) {
    const action = /^([\w./-]+)(?:@|$)/.exec(textAt(step, 'uses') ?? '')?.[1];
    show(step, 'step', textAt(step, 'name') ?? textAt(step, 'id') ?? action ?? `run-${Number(step.entry.name) + 1}`);
    noteScripts(step, reader, ['run']);
    noteLocalAction(step, reader);
  }
}

const GITLAB_KEYWORDS = new Set(
  'after_script before_script cache default image include services spec stages variables workflow'.split(' '),
);
const COMPOSE_KINDS = { services: 'service', volumes: 'volume', networks: 'network', secrets: 'secret' };

/** The first that matches a document describes it. */
export const DIALECTS: readonly Dialect[] = [
  {
    name: 'helm-chart',
    matches: (_, path) => baseNameOf(path) === 'Chart.yaml',
    describe(root) {
      show(root, 'chart', textAt(root, 'name') ?? 'chart');
      for (const dependency of childNamed(root, 'dependencies')?.children ?? []) {
        const { name, startLine: line, mentions } = dependency.entry;
        const folder = /^file:\/\/(.+)/.exec(textAt(dependency, 'repository') ?? '')?.[1];
        mentions.push({ kind: 'chart', name: folder === undefined ? name : `./${folder}`, line });
        show(dependency, 'dependency', textAt(dependency, 'alias'));
      }
    },
  },
  {
    name: 'helm-values',
    matches: (_, path) => /^values(?:[-._].+)?\.ya?ml$/.test(baseNameOf(path)),
    describe(root) {
      for (const { entry } of keysBelow(root)) if (entry.kind === 'key') entry.kind = 'value';
      showLevels(root, 2);
    },
  },
  {
    name: 'kubernetes',
    matches: (root) =>
      textAt(root, 'kind') !== undefined &&
      (childNamed(root, 'apiVersion') ?? childNamed(root, 'metadata')) !== undefined,
    describe: describeResource,
  },
  {
    name: 'github-workflow',
    matches: (root, path) =>
      childNamed(root, 'jobs') !== undefined && (path.includes('.github/workflows/') || !!childNamed(root, 'on')),
    describe(root, reader) {
      showLevels(root, 1);
      const name = childNamed(root, 'name');
      if (name) Object.assign(name.entry, { kind: 'workflow', name: textAt(name) ?? 'name', anchor: 'name' });
      for (const trigger of childNamed(root, 'on')?.children ?? []) show(trigger, 'trigger');
      for (const job of childNamed(root, 'jobs')?.children ?? []) {
        show(job, 'job');
        noteSiblings(job, reader, 'needs', 'jobs.');
        noteLocalAction(job, reader);
        describeSteps(job, reader);
      }
    },
  },
  {
    name: 'github-action',
    matches: (root, path) => /^action\.ya?ml$/.test(baseNameOf(path)) && childNamed(root, 'runs') !== undefined,
    describe(root, reader) {
      showLevels(root, 2);
      describeSteps(childNamed(root, 'runs'), reader);
    },
  },
  {
    name: 'gitlab-ci',
    matches: (root, path) =>
      /gitlab-ci[\w.-]*\.ya?ml$|(?:^|\/)\.gitlab\/ci\//.test(path) ||
      (childNamed(root, 'stages') !== undefined && root.children.some((job) => childNamed(job, 'script'))),
    describe(root, reader) {
      showLevels(root, 1);
      for (const job of root.children.filter(({ entry, value }) => isMap(value) && !GITLAB_KEYWORDS.has(entry.name))) {
        show(job, job.entry.name.startsWith('.') ? 'job_template' : 'job');
        for (const field of ['extends', 'needs']) noteSiblings(job, reader, field, '');
        const scripts = ['before_script', 'script', 'after_script'];
        noteScripts(job, reader, scripts);
        for (const script of scripts.flatMap((field) => childNamed(job, field) ?? [])) show(script, 'step');
      }
    },
  },
  {
    name: 'compose',
    matches: (root, path) =>
      isMap(childNamed(root, 'services')?.value) &&
      (baseNameOf(path).includes('compose') ||
        (childNamed(root, 'services')?.children ?? []).some((service) => childNamed(service, 'image'))),
    describe(root, reader) {
      showLevels(root, 1);
      for (const [list, kind] of Object.entries(COMPOSE_KINDS))
        for (const each of childNamed(root, list)?.children ?? []) show(each, kind);
      for (const service of childNamed(root, 'services')?.children ?? []) {
        noteSiblings(service, reader, 'depends_on', 'services.');
        noteScripts(service, reader, ['command', 'entrypoint']);
      }
    },
  },
];
