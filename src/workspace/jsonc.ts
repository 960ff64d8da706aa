import { parse, type ParseError, type ParseOptions } from 'jsonc-parser';

// The library's codes are a const enum, which cannot be imported. This is its InvalidSymbol.
const UNREADABLE: ParseError = { error: 1, offset: 0, length: 0 };

/** A repository's JSON, with comments. Text that is nested too deeply for the parser's stack counts as malformed. */
export function parseJsonc(text: string, errors?: ParseError[], options?: ParseOptions): unknown {
  try {
    return parse(text, errors, options);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    errors?.push(UNREADABLE);
    return undefined;
  }
}
