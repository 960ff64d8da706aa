/** Reads the patches of Codex's `apply_patch`. */
import { isAbsolute, join } from 'node:path';
import type { FileEdit } from '../../../app/hooks/events.js';
import type { ToolCall } from './tool-calls.js';

const PATCH = /\*\*\* Begin Patch[^]*?^[ \t]*\*\*\* End Patch/gm;
const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.*)$/m;
const CALL = /(?:^|[\s;&|(/'"])apply_?patch\s/;
const CHANGE_OF_FOLDER = /(?:^|[\s;&(])cd\s+(?:'([^']+)'|"([^"]+)"|([^\s;&]+))\s*(?:&&|;|\n)/g;

/** A hunk's old side includes its context, which is what tells it from other lines like it. */
function oldTextsOf(body: string): string[] {
  return body.split(/^@@.*$/m).flatMap((hunk) => {
    const lines = hunk.split('\n').filter((line) => /^(?:[ -]|$)/.test(line));
    const text = lines.map((line) => line.slice(1)).join('\n');
    return text.trim() === '' ? [] : text.replace(/^\n+|\n+$/g, '');
  });
}

function editsOf(verb: string, file: string, body: string, phase: ToolCall['phase']): FileEdit[] {
  if (verb !== 'Update') return [{ file, action: verb === 'Add' ? 'write' : 'delete', oldTexts: [] }];
  const change: FileEdit = { file, action: 'change', oldTexts: oldTextsOf(body) };
  const target = /^\*\*\* Move to: (.+)$/m.exec(body)?.[1]?.trim();
  if (target === undefined || target === file) return [change];
  if (phase === 'before') return [change, { file: target, action: 'write', oldTexts: [] }];
  // The model did not write all of the moved file, so it has not seen all of it.
  return [
    { file, action: 'delete', oldTexts: [] },
    { ...change, file: target },
  ];
}

export function editsInPatch(text: string, phase: ToolCall['phase']): FileEdit[] {
  return (text.replaceAll('\r\n', '\n').match(PATCH) ?? []).flatMap((patch) => {
    const [, ...parts] = patch.replace(/[ \t]*\*\*\* End Patch$/, '').split(FILE_HEADER);
    const edits: FileEdit[] = [];
    for (let at = 0; at < parts.length; at += 3) {
      const [verb = '', file = '', body = ''] = parts.slice(at, at + 3);
      if (file.trim() !== '') edits.push(...editsOf(verb, file.trim(), body, phase));
    }
    return edits;
  });
}

/** None unless the command runs `apply_patch`. Its paths follow a `cd` before it. */
export function editsInCommand(command: string, phase: ToolCall['phase']): FileEdit[] {
  const lead = command.slice(0, Math.max(0, command.indexOf('*** Begin Patch')));
  if (!CALL.test(lead)) return [];
  const within = (folder: string, path: string): string => (isAbsolute(path) ? path : join(folder, path));
  const folder = [...lead.matchAll(CHANGE_OF_FOLDER)].reduce(
    (from, [, single, double, bare]) => within(from, single ?? double ?? bare ?? '.'),
    '.',
  );
  return editsInPatch(command, phase).map((edit) => ({ ...edit, file: within(folder, edit.file) }));
}

export function withoutPatches(command: string): string {
  return command.replace(PATCH, '');
}
