import { parseSync, rawTransferSupported, type Comment, type ParserOptions, type Program } from 'oxc-parser';

export interface Parsed {
  readonly program: Program;
  readonly comments: readonly Comment[];
  readonly errorOffsets: readonly number[];
  /** True when the parser gave up and returned an empty program. */
  readonly isAbandoned: boolean;
}

export type Grammar = NonNullable<ParserOptions['lang']>;

let usesRawTransfer = rawTransferSupported();

export function parse(text: string, lang: Grammar, sourceType: ParserOptions['sourceType'] = 'unambiguous'): Parsed {
  try {
    const { program, comments, errors } = parseSync('', text, { lang, sourceType, rawTransfer: usesRawTransfer });
    const errorOffsets = errors.map((error) => error.labels[0]?.start ?? 0);
    return { program, comments, errorOffsets, isAbandoned: errors.length > 0 && program.body.length === 0 };
  } catch (error) {
    // Raw transfer reserves gigabytes of address space, which a `ulimit -v` refuses. JSON is slower, and always works.
    if (!usesRawTransfer || !(error instanceof Error) || !/alloc/i.test(error.message)) throw error;
    usesRawTransfer = false;
    return parse(text, lang, sourceType);
  }
}
