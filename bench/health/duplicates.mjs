// How many planted copies `duplicate_code` and jscpd find, where their other findings agree, and their times.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { corporaOf, DEFAULT_SUITE, folderOf, installed } from '../accuracy/corpora.mjs';
import { runBenchmark } from '../performance/command-line.mjs';
import { sourceFilesIn } from '../performance/probes.mjs';
import { withServer } from '../performance/processes.mjs';
import { asTime, printTable, recordTable } from '../performance/report.mjs';
import { sextant } from '../performance/tools.mjs';
import { createWorkspace } from '../performance/workspace.mjs';
import { plantCopies } from './planted-copies.mjs';

const JSCPD = 'jscpd@5.4.3';
const JSCPD_MODES = { jscpd: [], 'jscpd --similarity': ['--similarity'] };
const PLANTED = 50;
const MIN_FOUND = 45;
const GENERATED = /^\/\/ Code generated .* DO NOT EDIT\.$/m;

const options = { corpora: { type: 'string', default: 'effect,django,go-std' }, misses: { type: 'boolean' } };

const overlaps = (a, b) => a.file === b.file && a.start <= b.end && b.start <= a.end;
const isPlanted = ({ file }) => /(?:^|\/)planted\d+\./.test(file);
const shareOf = (part, whole) => `${Math.round((100 * part.length) / whole.length)}%`;
/** Whether two findings, each a list of places, have two places in common. */
const agree = (first, second) =>
  first.filter((place) => second.some((other) => overlaps(place, other))).length > 1 &&
  second.filter((place) => first.some((other) => overlaps(place, other))).length > 1;

async function timed(work) {
  const began = performance.now();
  const result = await work();
  return { ms: performance.now() - began, result };
}

/** Sextant would skip Go's tests and generated files, so jscpd is spared them too. */
function fill(corpus, root) {
  cpSync(folderOf(corpus), root, { recursive: true, filter: (path) => !path.endsWith('_test.go') });
  const files = sourceFilesIn(root, corpus.language);
  const generated = new Set(files.filter((file) => GENERATED.test(readFileSync(join(root, file), 'utf8'))));
  for (const file of generated) rmSync(join(root, file));
  const kept = files.filter((file) => !generated.has(file));
  return plantCopies(root, kept, corpus.language, PLANTED);
}

async function runSextant(workspace) {
  const began = performance.now();
  const session = async ({ call }) => {
    const rowsOf = async (tool, args, list) => {
      const rows = [];
      for (;;) {
        const answer = await call(tool, { ...args, offset: rows.length, limit: 1000, max_tokens: 20_000 });
        if (answer.isError) throw new Error(answer.content[0].text);
        const page = answer.structuredContent[list] ?? [];
        if (page.length === 0) return rows;
        rows.push(...page);
      }
    };
    // A call says how far it is if the index takes long.
    while (!(await call('duplicate_code', {})).structuredContent?.summary)
      if (performance.now() - began > 600_000) throw new Error('duplicate_code gave no answer in ten minutes.');
    const coldMs = performance.now() - began;
    const warm = await timed(() => call('duplicate_code', {}));
    const findings = [];
    for (const { hash, members, members_omitted: omitted } of await rowsOf('duplicate_code', {}, 'groups')) {
      const all = omitted ? await rowsOf('refactor_duplicates', { hash, section: 'copies' }, 'copies') : members;
      findings.push(all.map(({ file, start_line: start, end_line: end }) => ({ file, start, end })));
    }
    // The comparison is made again, which the warm answer was spared.
    rmSync(join(workspace.root, findings.flat().find(isPlanted).file));
    const edited = await timed(() => call('duplicate_code', {}));
    return { findings, coldMs, ms: warm.ms, editedMs: edited.ms };
  };
  return withServer(workspace, session, ['mcp', '--toolsets', 'cleanup', '--output', 'json']);
}

async function runJscpd(program, { root, env, language }, flags, output) {
  const formats = language === 'python' ? 'python,javascript' : language;
  const args = [...flags, '--format', formats, '--reporters', 'json', '--output', output, '--absolute', '--silent'];
  const { ms } = await timed(() => execFileSync(program, [root, ...args], { cwd: root, env, stdio: 'pipe' }));
  const { duplicates } = JSON.parse(readFileSync(join(output, 'jscpd-report.json'), 'utf8'));
  const placeOf = ({ name, start, end }) => ({ file: relative(root, name), start, end });
  return { ms, findings: duplicates.map(({ firstFile, secondFile }) => [firstFile, secondFile].map(placeOf)) };
}

function missedBy({ findings }, planted) {
  const joins = (places, { path, original }) =>
    places.some(({ file }) => file === path) && places.some((place) => overlaps(place, original));
  return planted.filter((copy) => !findings.some((places) => joins(places, copy)));
}

/** The findings in the project's own code. */
const ownFindings = ({ findings }) =>
  findings.map((places) => places.filter((place) => !isPlanted(place))).filter(({ length }) => length > 1);

function agreementRow(label, ours, theirs) {
  const [groups, pairs] = [ownFindings(ours), ownFindings(theirs)];
  const matches = groups.flatMap((group) => {
    const files = new Set(group.map(({ file }) => file));
    return pairs.filter((pair) => files.has(pair[0].file) && agree(group, pair)).map((pair) => ({ group, pair }));
  });
  const distinct = (side) => [...new Set(matches.map((match) => match[side]))];
  const shares = [shareOf(distinct('group'), groups), shareOf(distinct('pair'), pairs)];
  return [label, `${groups.length}`, shares[0], `${pairs.length}`, shares[1]];
}

await runBenchmark({ options, fixed: ['corpora'] }, async (flags) => {
  const program = join(installed('jscpd', [JSCPD]), 'node_modules', '.bin', 'jscpd');
  const modes = Object.keys(JSCPD_MODES);
  const tables = {
    planted: [['Project', 'Sextant', ...modes]],
    agreement: [['Project and peer', "Sextant's groups", 'that jscpd touches', "jscpd's pairs", 'within a group']],
    times: [['Project', 'Sextant, no index', 'after an edit', 'warm', ...modes]],
  };
  let isMet = true;
  for (const corpus of corporaOf(DEFAULT_SUITE, flags.corpora.split(','))) {
    let planted;
    const workspace = await createWorkspace(flags.scratch, sextant(flags.dist), corpus.language, (root) => {
      planted = fill(corpus, root);
    });
    const peers = [];
    for (const mode of modes)
      peers.push(await runJscpd(program, workspace, JSCPD_MODES[mode], join(flags.scratch, 'out')));
    const ours = await runSextant(workspace);
    const found = [ours, ...peers].map((run) => PLANTED - missedBy(run, planted).length);
    if (flags.misses)
      for (const { original } of missedBy(ours, planted)) console.log(`${original.file}:${original.start}`);
    tables.planted.push([corpus.name, ...found.map((count) => `${count} of ${PLANTED}`)]);
    tables.agreement.push(...modes.map((mode, at) => agreementRow(`${corpus.name}, ${mode}`, ours, peers[at])));
    tables.times.push([
      corpus.name,
      ...[ours.coldMs, ours.editedMs, ours.ms, ...peers.map(({ ms }) => ms)].map(asTime),
    ]);
    isMet &&= found[0] >= MIN_FOUND && peers.every(({ ms }) => ours.ms < ms);
    workspace.remove();
  }
  for (const [name, table] of Object.entries(tables)) {
    printTable(table);
    if (flags.record) recordTable(name, table, undefined, 'duplicates.md');
  }
  return isMet;
});
