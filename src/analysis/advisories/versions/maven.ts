/** Maven's order of versions. A hyphen, or a step between digits and letters, opens a nested list. */

type Item = bigint | string | Item[];

const QUALIFIERS = ['alpha', 'beta', 'milestone', 'rc', 'snapshot', '', 'sp'];
const SYNONYMS = new Map(Object.entries({ ga: '', final: '', release: '', cr: 'rc' }));
const BEFORE_DIGIT = new Map(Object.entries({ a: 'alpha', b: 'beta', m: 'milestone' }));

function isEmpty(item: Item | undefined): boolean {
  return item === 0n || item === '' || (Array.isArray(item) && item.length === 0);
}

function parse(version: string): Item[] {
  let list: Item[] = [];
  const lists = [list];
  const tokens = [...version.toLowerCase().matchAll(/([.-]?)(\d+|[^\d.-]+|(?=[.-]))/g)];
  for (const [position, [, separator, token = '']] of tokens.entries()) {
    const next = tokens[position + 1];
    const isNumber = /^\d*$/.test(token);
    const isBeforeDigit = !isNumber && next?.[1] === '';
    // `1.0.RC1` and `1.0.Final` read as if they had a hyphen.
    const isNested = separator !== '.' || (!isNumber && (isBeforeDigit || next === undefined));
    if (position > 0 && isNested) {
      const inner: Item[] = [];
      list.push(inner);
      lists.push((list = inner));
    }
    const word = (isBeforeDigit ? BEFORE_DIGIT.get(token) : undefined) ?? SYNONYMS.get(token) ?? token;
    list.push(isNumber ? BigInt(token) : word);
  }
  for (const each of lists.toReversed())
    for (let at = each.length - 1; at >= 0; at--) {
      if (isEmpty(each[at])) each.splice(at, 1);
      else if (!Array.isArray(each[at])) break;
    }
  return lists[0] ?? [];
}

function rankOf(qualifier: string): string {
  const known = QUALIFIERS.indexOf(qualifier);
  return known < 0 ? `${QUALIFIERS.length}${qualifier}` : String(known);
}

function emptyLike(item: Item): Item {
  return typeof item === 'bigint' ? 0n : typeof item === 'string' ? '' : [];
}

function kindOf(item: Item): number {
  return typeof item === 'string' ? 0 : typeof item === 'bigint' ? 2 : 1;
}

function compareItems(a: Item, b: Item): number {
  if (Array.isArray(a) && Array.isArray(b)) {
    for (let at = 0; at < Math.max(a.length, b.length); at++) {
      const empty = emptyLike(a[at] ?? b[at] ?? '');
      const order = compareItems(a[at] ?? empty, b[at] ?? empty);
      if (order !== 0) return order;
    }
    return 0;
  }
  if (kindOf(a) !== kindOf(b)) return kindOf(a) - kindOf(b);
  const [left, right] = typeof a === 'string' && typeof b === 'string' ? [rankOf(a), rankOf(b)] : [a, b];
  return left < right ? -1 : left > right ? 1 : 0;
}

export function compareMaven(a: string, b: string): number {
  return compareItems(parse(a), parse(b));
}
