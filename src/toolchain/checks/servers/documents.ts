/** What one language server has been told of the files. Invariant: after `sync`, it is what the request's texts say. */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { LanguageServer } from '../../language-server.js';
import { languageIdOf, type ServerSpec } from './table.js';

export type FileEvent = 'created' | 'changed' | 'deleted';
export type TextOf = (path: string) => string | undefined;

// Some servers check every open file again after each change.
const MAX_OPEN = 40;
const EVENT_TYPES: Readonly<Record<FileEvent, number>> = { created: 1, changed: 2, deleted: 3 };

export class Documents {
  /** The least recently wanted first. */
  readonly #open = new Map<string, { text: string; version: number }>();
  readonly #events = new Map<string, FileEvent>();
  // One count for all files, so that no push for a file's earlier life can pass for a present one.
  #version = 0;

  constructor(
    private readonly root: string,
    private readonly spec: ServerSpec,
    private readonly server: LanguageServer,
  ) {}

  uriOf(path: string): string {
    return pathToFileURL(join(this.root, path)).href;
  }

  versionOf(path: string): number | undefined {
    return this.#open.get(path)?.version;
  }

  note(path: string, event: FileEvent): void {
    if (event !== 'changed' || !this.#events.has(path)) this.#events.set(path, event);
  }

  /** With `reopens`, each wanted file gets a new version, which makes a server that only pushes speak again. */
  async sync(wanted: readonly string[], textOf: TextOf, reopens: boolean): Promise<void> {
    const events = [...this.#events];
    this.#events.clear();
    if (events.length > 0) {
      const changes = events.map(([path, event]) => ({ uri: this.uriOf(path), type: EVENT_TYPES[event] }));
      await this.server.notify('workspace/didChangeWatchedFiles', { changes });
    }
    // A server may act late on a watched file's event, and acts at once on an open one.
    const recent = events.length > MAX_OPEN ? [] : events.map(([path]) => path);
    const needed = new Set([...recent, ...wanted].filter((path) => languageIdOf(this.spec, path) !== undefined));
    let surplus = new Set([...this.#open.keys(), ...needed]).size - MAX_OPEN;
    for (const [path, document] of this.#open) {
      const text = textOf(path);
      const isLetGo = needed.has(path) ? reopens : surplus-- > 0;
      if (text === undefined || isLetGo) await this.#close(path);
      else if (text !== document.text) await this.#change(path, document, text);
    }
    for (const path of needed) await this.#keepOpen(path, textOf(path));
  }

  async #close(path: string): Promise<void> {
    this.#open.delete(path);
    await this.server.notify('textDocument/didClose', { textDocument: { uri: this.uriOf(path) } });
  }

  async #change(path: string, document: { text: string; version: number }, text: string): Promise<void> {
    Object.assign(document, { text, version: ++this.#version });
    const textDocument = { uri: this.uriOf(path), version: document.version };
    await this.server.notify('textDocument/didChange', { textDocument, contentChanges: [{ text }] });
  }

  async #keepOpen(path: string, text: string | undefined): Promise<void> {
    if (text === undefined) return;
    const known = this.#open.get(path);
    const document = known ?? { text, version: ++this.#version };
    this.#open.delete(path);
    this.#open.set(path, document);
    const textDocument = { uri: this.uriOf(path), languageId: languageIdOf(this.spec, path), ...document };
    if (!known) await this.server.notify('textDocument/didOpen', { textDocument });
  }
}
