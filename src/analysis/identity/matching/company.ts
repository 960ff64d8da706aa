/** Matching by company: a declaration goes where its members went, and its members go where it did. */
import { groupedBy } from '../../../facts/grouping.js';
import { qualifiedNameIn, sortOf, stemOf, type Declaration, type Identified } from '../declaration.js';
import { hasFingerprint, type Pairing } from './pairing.js';
import { joinNamesakes } from './places.js';

const MIN_SHARED_MEMBERS = 2;

/** From its holder on. A Go method's holder is its file, so its name there includes the type's. */
function nameInHolder(declaration: Declaration): string {
  const [stem, holder] = [stemOf(declaration), declaration.holder.replace(/~\d+$/, '')];
  return stem.startsWith(holder) ? stem.slice(holder.length + 1) : declaration.name;
}

function joinMembers(pairing: Pairing): void {
  const oldsIn = groupedBy(pairing.olds, ({ holder }) => holder);
  const newsIn = groupedBy(pairing.news, ({ holder }) => holder);
  // It also visits the pairs that it adds.
  for (const { old, now } of pairing.pairs.values()) {
    const [olds, news] = [oldsIn.get(old.locator), newsIn.get(now.locator)];
    if (!olds || !news || old.locator === now.locator) continue;
    // A constructor is renamed with its class.
    const keyOf = (each: Declaration): string => (each.kind === 'constructor' ? '' : nameInHolder(each));
    joinNamesakes(pairing, olds, news, keyOf, 'same-holder');
  }
}

function weightOf(members: readonly Declaration[] = []): number {
  return members.reduce((sum, { size }) => sum + size, 0);
}

/** Most of each side's code must be on the other, so that neither a split nor a merge passes for a move. */
function joinHolders(pairing: Pairing): void {
  const olds = new Map(pairing.olds.map((old) => [old.locator, old]));
  const news = new Map(pairing.news.map((now) => [now.locator, now]));
  const moved = [...pairing.pairs.values()].filter(({ old, now }) => olds.has(old.holder) && news.has(now.holder));
  if (moved.length === 0) return;
  const membersBefore = groupedBy(pairing.before, ({ holder }) => holder);
  const membersAfter = groupedBy(pairing.after, ({ holder }) => holder);
  for (const together of groupedBy(moved, ({ old, now }) => `${old.holder}\0${now.holder}`).values()) {
    const [first] = together;
    const [old, now] = [olds.get(first?.old.holder ?? ''), news.get(first?.now.holder ?? '')];
    if (!old || !now || sortOf(old) !== sortOf(now)) continue;
    const isMostBefore = 2 * weightOf(together.map((pair) => pair.old)) > weightOf(membersBefore.get(old.locator));
    const isMostAfter = 2 * weightOf(together.map((pair) => pair.now)) > weightOf(membersAfter.get(now.locator));
    if (isMostBefore && isMostAfter) pairing.join(old, now, 'same-members');
  }
}

/** Types whose members are each too small to be matched, and are mostly the same. */
function joinByOutline(pairing: Pairing): void {
  const [oldsIn, newsIn] = [pairing.before, pairing.after].map((side) => groupedBy(side, ({ holder }) => holder));
  const outlineOf = (members: readonly Declaration[] = []): string[] =>
    members.map(({ name, code }) => `${name} ${code}`);
  const wentTo = new Map(
    [...pairing.pairs.values()].flatMap(({ old, now }) => (old.holder === '' ? [[old.path, now.path]] : [])),
  );
  pairing.joinUnique({
    match: 'same-members',
    isBroad: true,
    keyOf: (each) => (sortOf(each).endsWith(' type') ? sortOf(each) : undefined),
    fits(old, now) {
      const isNear =
        old.name.toLowerCase() === now.name.toLowerCase() || (wentTo.get(old.path) ?? old.path) === now.path;
      if (!isNear) return false;
      const [before, after] = [outlineOf(oldsIn?.get(old.locator)), new Set(outlineOf(newsIn?.get(now.locator)))];
      const shared = before.filter((member) => after.has(member)).length;
      return shared >= MIN_SHARED_MEMBERS && 2 * shared > Math.max(before.length, after.size);
    },
  });
}

/** A Go method's holder is its file, so the type that its name begins with counts too. */
export function surroundingsOf(declaration: Declaration): string {
  return stemOf(declaration).slice(0, -declaration.name.length);
}

/** Small declarations, when their name and code are the same and something larger has gone the same way. */
function joinCompanions(pairing: Pairing): void {
  const routesOf = (old: Identified, now: Declaration): string[] => [
    `${surroundingsOf(old)}\0${surroundingsOf(now)}`,
    ...(old.path !== now.path && qualifiedNameIn(old) === qualifiedNameIn(now) ? [`${old.path}\0${now.path}`] : []),
  ];
  const travelled = [...pairing.pairs.values()].filter(
    ({ old, now }) => surroundingsOf(old) !== surroundingsOf(now) && hasFingerprint(now),
  );
  const routes = new Set(travelled.flatMap(({ old, now }) => routesOf(old, now)));
  if (routes.size === 0) return;
  pairing.joinUnique({
    match: 'same-company',
    keyOf: (each) => (each.holder === '' ? undefined : `${sortOf(each)} ${each.code} ${each.name}`),
    fits: (old, now) => routesOf(old, now).some((route) => routes.has(route)),
  });
}

export function joinCompany(pairing: Pairing): void {
  for (let known = -1; known !== pairing.pairs.size;) {
    known = pairing.pairs.size;
    joinMembers(pairing);
    joinHolders(pairing);
    if (known === pairing.pairs.size) joinByOutline(pairing);
    if (known === pairing.pairs.size) joinCompanions(pairing);
  }
}
