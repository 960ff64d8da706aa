import { printParseErrorCode, type ParseError } from 'jsonc-parser';
import { parseJsonc } from '../../../workspace/jsonc.js';
import type { ModuleHost } from '../../../facts/modules.js';
import { isObject } from '../../../workspace/strings/json.js';
import { tableAt, type Table } from '../../common/manifest-values.js';

/** Reads JSON with comments. A broken file is a warning, and gives whatever could be read of it. */
export function readJson(host: ModuleHost, path: string): Table {
  const text = host.readText(path);
  if (text === undefined) {
    host.warn(`${path}: could not be read, so its settings are not used to resolve imports`);
    return {};
  }
  const errors: ParseError[] = [];
  const value = parseJsonc(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split('\n').length;
    const reason = printParseErrorCode(first.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    host.warn(`${path}: invalid JSON on line ${line} (${reason}); some imports may not resolve until it is fixed`);
  } else if (value !== undefined && !isObject(value)) {
    host.warn(`${path}: expected a JSON object, so its settings are not used to resolve imports`);
  }
  return tableAt(value);
}
