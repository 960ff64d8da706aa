/** The `contracts` block. */
import {
  anchorsOf,
  definitionSitesOf,
  pathCallersOf,
  symbolsOfAnchor,
  versionConstantsOf,
  withMembers,
  type Anchor,
  type PathRole,
  type Site,
} from '../../../analysis/control/context/contracts.js';
import { lostSymbolsOf } from '../../../analysis/control/context/memory.js';
import { testsReaching } from '../../../analysis/tests/selection.js';
import { compileGlobs } from '../../../workspace/globs.js';
import { FACETS_OF_MODE, type Facet } from '../facets.js';
import { extended, relationshipEntry, symbolEntry, testEntry } from './entries.js';
import { flaggedFacts, memoryAnchors } from './memory-facts.js';
import { earlierIntents } from './memory-lanes.js';
import { collection, ifAsked, notAvailable, type Collection, type Entry, type Question } from './model.js';

const BLOCK = 'contracts';
const PATHS: readonly (readonly [Facet, PathRole])[] = [
  ['persistence_path_callers', 'persistence'],
  ['serialization_path_callers', 'serialization'],
  ['deserialization_path_callers', 'deserialization'],
  ['store_api_consumers', 'store_api'],
];

function siteCollection(question: Question, key: string, sites: readonly Site[]): Collection {
  return collection(BLOCK, key, sites, ({ symbol, role }) =>
    extended(symbolEntry(question, symbol), ` [${role}]`, { role }),
  );
}

function contractTests(question: Question, anchors: readonly Anchor[], sites: readonly Site[]): Collection {
  const { snapshot, manifest } = question.basis;
  const selectors = anchors.filter(({ tests }) => tests.length > 0).map(({ tests }) => compileGlobs(tests));
  const listed = new Set([...manifest.keys()].filter((path) => selectors.some((selects) => selects(path))));
  const symbols = withMembers(snapshot, [...anchors.flatMap(symbolsOfAnchor), ...sites.map(({ symbol }) => symbol)]);
  const { tests, isCapped } = testsReaching(snapshot, symbols);
  const items = [...listed, ...tests.filter(({ symbol }) => !listed.has(symbol.file.path))];
  const entryOf = (item: (typeof items)[number]): Entry =>
    typeof item === 'string'
      ? { text: `${item} [declared]`, data: { qualname: item, role: 'declared' } }
      : testEntry(question, item);
  return { ...collection(BLOCK, 'contract_tests', items, entryOf), isCapped };
}

/** What is written down about the subject, and that the code contradicts. */
async function memoryConflicts(question: Question, anchors: readonly Anchor[]): Promise<Collection[]> {
  if (!question.request.facets.includes('memory_conflicts')) return [];
  const earlier = await earlierIntents(question);
  if (typeof earlier === 'string') return [notAvailable(BLOCK, 'memory_conflicts', earlier)];
  const entries: Entry[] = [
    ...(await flaggedFacts(question)),
    ...anchors.flatMap(({ name, missing }) =>
      missing.map((qualname) => ({
        text: `${qualname} is not there, and the contract ${JSON.stringify(name)} lists it`,
        data: { qualname, contract: name },
      })),
    ),
    ...lostSymbolsOf(question.basis.snapshot, question.subject, earlier).map(
      ({ intent, symbol: { file, name, status } }) => ({
        text: `${file}:${name} is not there, and ${intent.id} ${status} it`,
        data: { qualname: `${file}:${name}`, intent_id: intent.id, recorded_as: status },
      }),
    ),
  ];
  return [collection(BLOCK, 'memory_conflicts', entries, (entry) => entry)];
}

function pathCallers(question: Question, anchors: readonly Anchor[], key: string, role: PathRole): Collection {
  if (anchors.length === 0)
    return notAvailable(BLOCK, key, 'the subject has no interface, protocol, memory fact or contract in .sextant.yaml');
  return collection(BLOCK, key, pathCallersOf(question.basis.snapshot, anchors, role), (caller) =>
    extended(relationshipEntry(question, caller), ` [${caller.reason}]`, {
      anchor: caller.anchor,
      on_path_by: caller.reason,
    }),
  );
}

export async function truthMap(question: Question): Promise<Collection[]> {
  const {
    request,
    context,
    basis: { snapshot },
    subject,
  } = question;
  if (!request.facets.some((facet) => FACETS_OF_MODE.contract.includes(facet))) return [];
  const anchors = [
    ...anchorsOf(snapshot, subject, context.project.view().config.contracts ?? []),
    ...(await memoryAnchors(question)),
  ];
  const sites = definitionSitesOf(snapshot, subject, anchors);
  return [
    collection(BLOCK, 'anchors', anchors, ({ kind, name }) => ({ text: `${kind} ${name}`, data: { kind, name } })),
    ...ifAsked(question, 'definition_sites', () => siteCollection(question, 'definition_sites', sites)),
    ...ifAsked(question, 'version_constants', () =>
      siteCollection(question, 'version_constants', versionConstantsOf(snapshot, subject, anchors)),
    ),
    ...ifAsked(question, 'contract_tests', () => contractTests(question, anchors, sites)),
    ...(await memoryConflicts(question, anchors)),
    ...PATHS.flatMap(([facet, role]) => ifAsked(question, facet, () => pathCallers(question, anchors, facet, role))),
  ];
}
