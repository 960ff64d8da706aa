/** The files and the checkers at one moment. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { Entry } from '../../indexer/entry.js';
import { assetPath } from '../../languages/common/asset-path.js';
import type { CheckedWorkspace, Checker } from '../../toolchain/checks/checker.js';
import { runnersFor } from '../../toolchain/checks/runners/index.js';
import type { ServerPool } from '../../toolchain/checks/servers/pool.js';
import {
  languageIdOf,
  serverSpecsOf,
  type ServerPlaces,
  type ServerSpec,
} from '../../toolchain/checks/servers/table.js';
import type { CheckSettings } from '../../toolchain/settings/schema.js';
import { readSettings } from '../../toolchain/settings/settings.js';
import { isTrusted, trustCommand } from '../../toolchain/trust.js';
import { createFileRules, type FileRules } from '../../workspace/file-rules.js';
import { isUnlinkedSource } from '../ranking/passages.js';
import { textOnDisk } from './baseline.js';
import { cleanupChecker } from './cleanup-checker.js';
import { graphChecker } from './graph-checker.js';
import { structuralChecker } from './rules/index.js';
import { securityChecker } from './security-checker.js';

// Enough for the files of an edit and their users. A full scan reads the rest again when it needs to.
const MAX_KEPT_TEXTS = 500;

export class Scene implements CheckedWorkspace {
  readonly root: string;
  readonly settings: CheckSettings;
  readonly isTrusted: boolean;
  readonly places: ServerPlaces;
  readonly servers: readonly ServerSpec[];
  /** Without those that the user has switched off. The more exact come first. */
  readonly checkers: readonly Checker[];
  readonly #entries: ReadonlyMap<string, Entry>;
  readonly #rules: FileRules;
  readonly #texts = new Map<string, string | undefined>();

  constructor(
    readonly project: Project,
    readonly snapshot: Snapshot,
    pool: ServerPool,
    /** Each differs once any file has changed, and once one that is not source has. */
    readonly revisions: { readonly any: number; readonly settings: number },
  ) {
    const { entries, config } = project.view();
    this.root = project.root;
    this.settings = readSettings(this.root).checks ?? {};
    this.isTrusted = isTrusted(this.root);
    this.places = { root: this.root, distFolder: assetPath(''), config };
    [this.#entries, this.#rules] = [entries, createFileRules(config)];
    const isOn = ({ name }: { readonly name: string }): boolean => !this.settings.disabled?.includes(name);
    this.servers = serverSpecsOf(this.settings).filter(isOn);
    this.checkers = [
      ...this.servers.map((spec) => pool.checkerFor(spec, this.places)),
      graphChecker(snapshot),
      ...runnersFor(this, this.settings.sarif ?? {}),
      structuralChecker(this),
      securityChecker(snapshot),
      cleanupChecker(project, snapshot),
    ].filter(isOn);
  }

  readonly has = (path: string): boolean => this.#entries.has(path);

  readonly paths = (): Iterable<string> => this.#entries.keys();

  readonly textOf = (path: string): string | undefined => {
    if (this.#texts.has(path)) return this.#texts.get(path);
    const text = textOnDisk(this.root, path);
    if (this.#texts.size < MAX_KEPT_TEXTS) this.#texts.set(path, text);
    return text;
  };

  /** Whether it is the project's own, and not generated, vendored or excluded. */
  isOwn(path: string): boolean {
    if (!this.has(path) || !this.#rules.isIndexed(path)) return false;
    const info = this.snapshot.files.get(path)?.info;
    const { generated, vendored } = info
      ? { generated: info.isGenerated, vendored: info.isVendored }
      : this.#rules.labelsOf(path);
    return !generated && !vendored;
  }

  /** Whether it is code, by its name if it was not indexed. */
  isCode(path: string): boolean {
    return (
      this.snapshot.files.get(path) !== undefined ||
      isUnlinkedSource(path) ||
      this.servers.some((spec) => languageIdOf(spec, path) !== undefined)
    );
  }

  /** Differs whenever the file does. */
  stampOf(path: string): string {
    const entry = this.#entries.get(path);
    return entry?.info?.hash ?? `${entry?.size} ${entry?.mtimeMs} ${entry?.ctimeMs}`;
  }

  /** Why it cannot run here, with the command that lets it. */
  obstacleTo(checker: Pick<Checker, 'needsTrust' | 'locate'>): string | undefined {
    if (checker.needsTrust && !this.isTrusted)
      return `this workspace is not trusted; run \`${trustCommand(this.root)}\``;
    const found = checker.locate();
    return 'missing' in found ? found.missing.replace(/\.$/, '') : undefined;
  }
}
