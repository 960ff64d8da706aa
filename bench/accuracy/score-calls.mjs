// Scores call edges, site by site, against a compiler's truth. docs/accuracy.md gives the formats and the rules.
import { rateTableOf } from './rates.mjs';

const entry = (map, key, create) => map.get(key) ?? map.set(key, create()).get(key);
const append = (map, key, value) => entry(map, key, () => []).push(value);
const cleanPath = (file) => String(file).replaceAll('\\', '/').replace(/^\.\//, '');
// `(*T).Close`, `T::close` and `T.#close` all name their last identifier.
const bare = (name) => /([\p{L}\p{N}_$]*)[^\p{L}\p{N}_$]*$/u.exec(name ?? '')[1];
const folderOf = (file) => file.slice(0, file.lastIndexOf('/') + 1);
const isJudged = (site) => site.verdict === 'resolved' || site.verdict === 'external';
// A file's sites are indexed by line and callee name, and by line and target.
const keyOf = (row, what) => `${row.line}:${what}`;

export function isCallEdge(row) {
  return !!row?.target_file && ['calls', 'instantiates'].includes(row.kind ?? 'calls');
}

export function callTruthFrom(rows) {
  const truth = { decls: [], declsIn: new Map(), files: new Map(), sites: [] };
  for (const row of rows) {
    if ('decl' in row) {
      truth.decls[row.decl] = row;
      append(truth.declsIn, row.file, row);
    } else if ('mentions' in row) {
      truth.files.set(row.file, {
        mentions: new Set((row.mentions ?? []).map(bare)),
        named: new Map(),
        reaching: new Map(),
      });
    } else if ('verdict' in row) {
      const file = truth.files.get(row.file);
      file.mentions.add(bare(row.name));
      append(file.named, keyOf(row, bare(row.name)), row);
      for (const id of [...(row.targets ?? []), ...(row.also ?? [])]) append(file.reaching, keyOf(row, id), row);
      file.callsValues ||= row.verdict === 'local' || truth.decls[row.targets?.[0]]?.kind === 'field';
      truth.sites.push(row);
    }
  }
  if (truth.sites.length === 0) throw new Error('The truth holds no call sites.');
  return truth;
}

/** Identity is strict (file, name, place); the line may be anywhere in the declaration's head. */
function declsNamedBy(truth, edge) {
  const name = bare(edge.target_name);
  const hasName = (decl) => [bare(decl.name), decl.aka, decl.of].includes(name) || decl.name === 'default';
  return (truth.declsIn.get(edge.target_file) ?? []).filter(
    (decl) => decl.from <= edge.target_line && edge.target_line <= decl.to && hasName(decl),
  );
}

/** Gives `{ right: sites }`, `{ wrong: sites }` or `{ skipped: reason }`. */
function judge(truth, edge, decls) {
  const file = truth.files.get(edge.file);
  if (!file) return { skipped: 'caller file not analysed' };
  const reaching = decls.flatMap(({ decl }) => file.reaching.get(keyOf(edge, decl)) ?? []);
  const exact = reaching.filter((site) => !edge.name || bare(site.name) === bare(edge.name));
  const right = exact.filter((site) => site.verdict === 'resolved');
  if (right.length > 0) return { right };
  if (exact.length > 0) return { skipped: 'alias of an external' };

  const names = edge.name ? [bare(edge.name)] : [bare(edge.target_name), ...decls.flatMap((decl) => decl.of ?? [])];
  const sites = names.flatMap((name) => file.named.get(keyOf(edge, name)) ?? []);
  const unjudged = sites.find((site) => !isJudged(site));
  if (unjudged) return { skipped: unjudged.verdict };
  if (sites.length === 0 && names.some((name) => file.mentions.has(name)))
    return { skipped: 'no call of that name there' };
  if (sites.length === 0 && !edge.name && file.callsValues) return { skipped: 'may be called through a variable' };
  const isTwin = (id) =>
    folderOf(truth.decls[id].file) === folderOf(edge.target_file) && truth.decls[id].name === bare(edge.target_name);
  if (!truth.files.has(edge.target_file) && sites.some((site) => site.targets?.some(isTwin)))
    return { skipped: "another platform's variant" };
  return { wrong: sites };
}

/** Precision counts claims. Repeats, and edges to several overloads of one function, are one claim. */
function claimsOf(truth, edges) {
  const claims = new Map();
  const claim = (key, value, edge) =>
    entry(claims, key, () => ({ ...value, edge, labels: new Set() })).labels.add(edge.evidence ?? 'unlabelled');
  for (const row of edges) {
    if (!isCallEdge(row)) continue;
    if (!Number.isInteger(row.line)) throw new Error(`An edge in ${row.file} has no line.`);
    const edge = { ...row, file: cleanPath(row.file), target_file: cleanPath(row.target_file) };
    const decls = declsNamedBy(truth, edge);
    const { right, wrong, skipped } = judge(truth, edge, decls);
    if (right) {
      // A class and its constructor, or an alias and what it names, may both fit: prefer the direct target.
      const direct = right.filter((site) => decls.some(({ decl }) => site.targets.includes(decl)));
      for (const site of direct.length > 0 ? direct : right) claim(site, { outcome: 'right', site }, edge);
    } else {
      const key = [
        edge.file,
        `${edge.line}:${edge.name}`,
        edge.target_file,
        edge.target_line,
        bare(edge.target_name),
      ].join('\0');
      claim(key, wrong ? { outcome: 'wrong', site: wrong[0] } : { outcome: 'skipped', reason: skipped }, edge);
    }
  }
  return claims;
}

function faultsOf(truth, claims, expected) {
  const verdictOf = ({ targets, verdict }) => {
    const decl = truth.decls[targets?.[0]];
    return decl ? `${decl.kind} ${decl.name} ${decl.file}:${decl.to}` : verdict;
  };
  const wrongOf = ({ edge: { file, line, target_name, target_file, target_line }, site }) => {
    const claimed = `claimed ${target_name} ${target_file}:${target_line}`;
    return {
      file,
      line,
      note: site ? `${site.name}: ${claimed}; truth ${verdictOf(site)}` : `${claimed}; the file never names it`,
    };
  };
  return {
    wrong: [...claims.values()].filter(({ outcome }) => outcome === 'wrong').map(wrongOf),
    missed: expected
      .filter((site) => !claims.has(site))
      .map((site) => ({ file: site.file, line: site.line, note: `${site.name}: truth ${verdictOf(site)}` })),
  };
}

export function scoreCalls(truth, edges) {
  const expected = truth.sites.filter(({ verdict }) => verdict === 'resolved');
  const claims = claimsOf(truth, edges);
  const groups = { overall: new Map(), form: new Map(), target: new Map(), evidence: new Map() };
  const count = (group, key, field) => entry(groups[group], key, () => ({ right: 0, wrong: 0, expected: 0 }))[field]++;
  const countSite = (site, field) => {
    count('overall', 'all', field);
    if (!site) return;
    count('form', site.form, field);
    count('target', site.targets ? truth.decls[site.targets[0]].kind : 'external', field);
  };
  let notJudged = 0;
  for (const site of expected) countSite(site, 'expected');
  for (const { outcome, site, labels } of claims.values()) {
    if (outcome === 'skipped') {
      notJudged++;
      continue;
    }
    countSite(site, outcome);
    for (const label of labels) count('evidence', label, outcome);
  }
  for (const tally of groups.evidence.values()) tally.expected = expected.length;

  const table = (group) => rateTableOf(groups[group]);
  return {
    total: { ...table('overall').all, not_judged: notJudged },
    parts: { evidence: table('evidence'), form: table('form'), target: table('target') },
    faults: faultsOf(truth, claims, expected),
  };
}
