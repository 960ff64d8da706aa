/** The evidence that comes from the graph alone: `structural_context` and `call_context`. */
import { baselineOf, findingsOf } from '../../../analysis/control/context/findings.js';
import {
  blastRadiusOf,
  filesFrom,
  relatedModulesOf,
  type Relation,
} from '../../../analysis/control/context/modules.js';
import {
  calleesOfSubject,
  callersOfSubject,
  referencesToSubject,
  type Relationship,
  type Walked,
} from '../../../analysis/control/context/relations.js';
import { declarationsOf } from '../../../analysis/control/context/subject.js';
import { roleOf } from '../../../analysis/structure/roles.js';
import type { CodeSymbol } from '../../../graph/model.js';
import { clipped } from '../../../toolkit/wording.js';
import type { Facet } from '../facets.js';
import { extended, fileEntry, relationshipEntry, symbolEntry } from './entries.js';
import { collection, ifAsked, type Collection, type Entry, type Question } from './model.js';

const BLOCK = 'structural_context';
const RELATIONS: readonly (readonly [Facet, Relation])[] = [
  ['imports', 'imports'],
  ['importers', 'imported_by'],
  ['tests', 'tested_by'],
];

function roleEntry({ basis: { snapshot, manifest }, request }: Question, path: string): Entry {
  const info = snapshot.files.get(path)?.info;
  if (!info) {
    const role = manifest.has(path) ? 'not_indexed' : 'absent';
    return { text: `${path} ${role}`, data: { path, role } };
  }
  const role = roleOf(info);
  const [uses, usedBy] = (['dependencies', 'dependents'] as const).map(
    (way) => filesFrom(snapshot, [path], way, 1).length,
  );
  const entry = {
    text: `${path} ${info.language} ${role}, uses ${uses}, used by ${usedBy}`,
    data: { path, role, language: info.language, dependencies: uses, dependents: usedBy },
  };
  const summary = request.detail === 'compact' ? '' : clipped(snapshot.symbolsIn(path)[0]?.summary ?? '', 160);
  return summary ? extended(entry, `  ${JSON.stringify(summary)}`, { summary }) : entry;
}

function relatedModules(question: Question): Collection[] {
  const { request, basis, subject } = question;
  const wanted = new Set(RELATIONS.flatMap(([facet, relation]) => (request.facets.includes(facet) ? relation : [])));
  if (wanted.size === 0) return [];
  const modules = relatedModulesOf(basis.snapshot, subject, wanted, request.depth);
  return [
    collection(BLOCK, 'related_modules', modules, ({ relations, ...file }) => {
      const { text, data } = fileEntry(question, file);
      return { text: `${relations.join(', ')} ${text}`, data: { ...data, relations } };
    }),
  ];
}

/** The most used first, and a type before its members. */
function publicApi(question: Question): Collection {
  const { snapshot } = question.basis;
  const isPublic = (symbol: CodeSymbol | undefined): boolean =>
    !symbol || symbol.parent < 0 || (symbol.visibility === 'public' && isPublic(snapshot.parentOf(symbol)));
  const ranked = declarationsOf(snapshot, question.subject)
    .filter((symbol) => symbol.parent >= 0 && !symbol.isTest && isPublic(symbol))
    .map((symbol) => ({
      symbol,
      isMember: Number(symbol.container !== ''),
      users: snapshot.referringFileCount(symbol),
    }))
    .sort((a, b) => a.isMember - b.isMember || b.users - a.users);
  return collection(BLOCK, 'public_api', ranked, ({ symbol }) => symbolEntry(question, symbol));
}

/** What lies beyond `depth`, file by file, however far. */
function dependencyContext(question: Question): Collection[] {
  const { basis, subject, request } = question;
  return (['dependents', 'dependencies'] as const).map((way) => {
    const files = filesFrom(basis.snapshot, subject.files, way, Infinity).filter(
      ({ distance }) => distance > request.depth,
    );
    return collection(BLOCK, `transitive_${way}`, files, (file) => fileEntry(question, file));
  });
}

async function baselineFindings({ request, context, basis, subject }: Question): Promise<Collection[]> {
  if (!request.facets.includes('baseline_findings')) return [];
  const baseline = await context.wait((report) => baselineOf(context.project, context.snapshot, report));
  return [
    collection(BLOCK, 'baseline_findings', findingsOf(basis.snapshot, baseline, subject.files), (finding) => ({
      text: `${`${finding.path}:${finding.line} ${finding.kind} ${finding.about}`.trim()} [${finding.baseline}]`,
      data: { ...finding },
    })),
  ];
}

export async function structuralContext(question: Question): Promise<Collection[]> {
  const { basis, subject, request } = question;
  return [
    ...ifAsked(question, 'module_role', () =>
      collection(BLOCK, 'module_role', subject.files, (path) => roleEntry(question, path)),
    ),
    ...(await baselineFindings(question)),
    ...relatedModules(question),
    ...ifAsked(question, 'public_api', () => publicApi(question)),
    ...ifAsked(question, 'blast_radius', () =>
      collection(BLOCK, 'blast_radius', blastRadiusOf(basis.snapshot, subject, request.depth), (file) =>
        fileEntry(question, file),
      ),
    ),
    ...ifAsked(question, 'dependency_context', () => dependencyContext(question)),
  ];
}

export function callContext(question: Question): Collection[] {
  const {
    basis: { snapshot },
    subject,
    request: { depth },
  } = question;
  const lane = (key: string, relationships: readonly Relationship[], isCapped = false): Collection => ({
    ...collection('call_context', key, relationships, (each) => relationshipEntry(question, each)),
    isCapped,
    isOpen: isCapped || relationships.some(({ target }) => !target),
  });
  const isFromTest = ({ source }: Relationship): boolean => source.isTest;
  let walked: Walked | undefined;
  let referred: Relationship[] | undefined;
  const callers = (): Walked => (walked ??= callersOfSubject(snapshot, subject, depth));
  const references = (): Relationship[] => (referred ??= referencesToSubject(snapshot, subject, depth));
  return [
    ...ifAsked(question, 'callers', () =>
      lane(
        'callers',
        callers().relationships.filter((each) => !isFromTest(each)),
        callers().isCapped,
      ),
    ),
    ...ifAsked(question, 'callees', () => {
      const { relationships, isCapped } = calleesOfSubject(snapshot, subject, depth);
      return lane('callees', relationships, isCapped);
    }),
    ...ifAsked(question, 'references', () =>
      lane(
        'references',
        references().filter((each) => !isFromTest(each)),
      ),
    ),
    ...ifAsked(question, 'test_callers', () =>
      lane('test_callers', [...callers().relationships, ...references()].filter(isFromTest), callers().isCapped),
    ),
  ];
}
