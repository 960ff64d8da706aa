// What became of each symbol in a commit, judged from its text and from git's renames. The matcher has no part in it.

const MIN_COPY_LINES = 3;

function groupedBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}

/** The pairs whose key no other symbol on either side has. */
function uniquePairs(olds, news, keyOf) {
  const [before, after] = [groupedBy(olds, keyOf), groupedBy(news, keyOf)];
  return [...after].flatMap(([key, [now, rival]]) =>
    !rival && before.get(key)?.length === 1 ? [{ old: before.get(key)[0], now }] : [],
  );
}

/** Without white space, and with its own name blanked. */
function bodyOf({ kind, name, text }) {
  const own = new RegExp(`(?<![\\w$])${name.replace(/[^\w\s]/g, '\\$&')}(?![\\w$])`, 'g');
  return `${kind} ${text.replace(own, '§').replace(/\s+/g, '')}`;
}

/** A symbol is `{ path, name, qualifiedName, kind, text, lines }`. `renamed` maps a file's old path to its new one. */
export function fatesOf(olds, news, renamed) {
  const placeOf = ({ path, qualifiedName, kind }) => `${path}#${qualifiedName} ${kind}`;
  const stayed = uniquePairs(olds, news, placeOf);
  const [placesBefore, placesAfter] = [new Set(olds.map(placeOf)), new Set(news.map(placeOf))];
  const gone = olds.filter((old) => !placesAfter.has(placeOf(old)));
  const come = news.filter((now) => !placesBefore.has(placeOf(now)));
  const withFile = uniquePairs(gone, come, (each) => placeOf({ ...each, path: renamed.get(each.path) ?? each.path }));
  // Pure: the text is the same, and only the name or only the file differs.
  const pure = uniquePairs(gone, come, bodyOf).filter(({ old, now }) => old.name === now.name || old.path === now.path);
  const originals = groupedBy(stayed, ({ old }) => bodyOf(old));
  const copies = come.flatMap((now) =>
    now.lines >= MIN_COPY_LINES ? (originals.get(bodyOf(now)) ?? []).map((original) => ({ original, now })) : [],
  );
  return { persisting: [...stayed, ...withFile], pure, copies };
}
