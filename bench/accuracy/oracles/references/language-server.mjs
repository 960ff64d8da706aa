// The least of a language client. Places are `{ file, line, column }`: a relative path, and numbers from 1 and from 0.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-jsonrpc/node';

export const keyOf = ({ file, line, column }) => `${file}:${line}:${column}`;

/** `readyMessage` matches the log line before which a server's answers are incomplete. */
export async function startServer(root, { command, args, env, initializationOptions, languageId, readyMessage }) {
  const child = spawn(command, args, { cwd: root, env: { ...process.env, ...env }, stdio: ['pipe', 'pipe', 2] });
  const connection = createMessageConnection(
    new StreamMessageReader(child.stdout),
    new StreamMessageWriter(child.stdin),
  );
  child.on('exit', () => connection.dispose());
  const ready = new Promise((resolve) => {
    if (!readyMessage) resolve();
    connection.onNotification('window/logMessage', ({ message }) => readyMessage?.test(message) && resolve());
  });
  connection.listen();
  const rootUri = pathToFileURL(root).href;
  await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri,
    workspaceFolders: [{ uri: rootUri, name: 'corpus' }],
    capabilities: { textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true } } },
    initializationOptions,
  });
  await connection.sendNotification('initialized', {});
  await ready;

  const opened = new Set();
  async function ask(method, file, params) {
    const uri = pathToFileURL(join(root, file)).href;
    // Only a server that is given a `languageId` needs its files opened.
    if (languageId && !opened.has(file)) {
      opened.add(file);
      const textDocument = { uri, languageId, version: 1, text: readFileSync(join(root, file), 'utf8') };
      await connection.sendNotification('textDocument/didOpen', { textDocument });
    }
    return (await connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, ...params })) ?? [];
  }
  async function placesFor(method, { file, line, column }, params) {
    const locations = await ask(method, file, { position: { line: line - 1, character: column }, ...params });
    return locations.map(({ uri, range: { start } }) => ({
      file: relative(root, fileURLToPath(uri)),
      line: start.line + 1,
      column: start.character,
    }));
  }
  return {
    symbolsIn: (file) => ask('documentSymbol', file),
    referencesTo: (place) => placesFor('references', place, { context: { includeDeclaration: true } }),
    definitionsOf: (place) => placesFor('definition', place),
    stop: () => child.kill(),
  };
}
