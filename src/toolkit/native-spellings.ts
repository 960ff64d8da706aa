/** Spellings that mean a symbol in some languages only: `save!` is the macro `save` in Rust, and another name in Ruby. */
import { Trait } from '../facts/symbol.js';
import { isMember } from '../graph/hierarchy.js';
import type { CodeSymbol } from '../graph/model.js';
import { dottedName } from './spelling.js';

interface Respelling {
  readonly languages: readonly string[];
  readonly respell: (written: string) => string;
}

const RESPELLINGS: readonly Respelling[] = [
  {
    // As stack traces print them.
    languages: ['java', 'kotlin'],
    respell: (written) =>
      dottedName(written)
        .replace(/(?<=\w)\$(?=\p{Lu})/gu, '.')
        .replace(/\.Companion(?=\.)/, '')
        .replace(/(\w+)\.<init>$/, '$1.$1'),
  },
  {
    languages: ['csharp'],
    respell: (written) =>
      dottedName(written.replace(/^global::|`+\d+/g, ''))
        .replace(/(?<=\w)\+(?=\w)/g, '.')
        .replace(/(\w+)\.[.#]ctor$/, '$1.$1'),
  },
  {
    languages: ['rust'],
    respell: (written) => written.replace(/^<(.+?) as .+>(?=::)/, '$1').replace(/!(?:\(\))?$/, ''),
  },
  {
    languages: ['c', 'cpp'],
    respell: (written) => written.replace(/\)(?:\s*(?:const|noexcept|override|final|&))+$/, ')'),
  },
  {
    languages: ['vue', 'svelte'],
    respell: (written) =>
      /^<[\w-]+ ?\/?>$|^\w+(?:-\w+)+$/.test(written)
        ? written.replace(/[<>/ ]/g, '').replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase())
        : written,
  },
];

/** `find` gives the symbols that a plainer spelling names, in any language. */
export function nativelyNamed(written: string, find: (plain: string) => readonly CodeSymbol[]): CodeSymbol[] {
  return RESPELLINGS.flatMap(({ languages, respell }) => {
    const plain = respell(written);
    if (plain === written || plain === dottedName(written)) return [];
    return find(plain).filter(({ file }) => languages.includes(file.language));
  });
}

/** Where a Ruby class has both, `Invoice#build` is the instance's method and `Invoice.build` the class's. */
export function onWrittenSide(written: string, candidates: readonly CodeSymbol[]): readonly CodeSymbol[] {
  const mark = /\w([#.]|::)[^#.:]+$/.exec(written)?.[1];
  if (mark === undefined || !candidates.every((each) => each.file.language === 'ruby' && isMember(each)))
    return candidates;
  const meant = candidates.filter(({ traits }) => ((traits & Trait.Static) === 0) === (mark === '#'));
  return meant.length > 0 ? meant : candidates;
}
