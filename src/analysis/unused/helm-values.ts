/** The values of Helm charts that no template reads. */
import type { DocumentEntry, DocumentFile, Documents } from '../documents/documents.js';
import { Charts, type Chart } from '../documents/links/charts.js';
import type { Unused, UnusedItem } from './model.js';
import { hasWord, type Survey } from './survey.js';
import { WORD } from './code/file-uses.js';

// All the values at once, or a key that is computed: `toYaml .Values`, `index .Values $name`.
const WHOLE_VALUES = /\.Values(?![.\w])(?!\s+")/;

function unusedOf(chart: Chart, charts: Charts, survey: Survey, documents: Documents): UnusedItem[] {
  const family = charts.familyOf(chart);
  const templates = documents.files.filter(
    ({ path, format }) => format.endsWith('-template') && family.some((each) => each === charts.chartOf(path)),
  );
  const textsOf = (files: readonly DocumentFile[]): string => files.map((file) => documents.textOf(file)).join('\n');
  const [templateText, manifestText] = [textsOf(templates), textsOf(family.map(({ manifest }) => manifest))];
  // `tpl` renders values as templates, and an alias copies one value to another.
  const valuesText = textsOf(chart.values);
  const otherReads = `${manifestText}\n${valuesText.match(/\{\{[^]*?\}\}/g)?.join('\n') ?? ''}`;
  const readWords = new Set(otherReads.match(WORD));
  const absent = chart.manifest.entries.filter(
    (entry) => entry.mentions.some(({ kind }) => kind === 'chart') && !charts.dependedOnBy(entry),
  );
  const foreign = new Set(['global', 'tags', 'exports', ...absent.map(({ name }) => name)]);
  const isBlind = WHOLE_VALUES.test(templateText) || templates.some(({ problem }) => problem !== undefined);
  const searched = survey.others.filter(({ path }) => templates.some((each) => each.path === path));

  return chart.values.flatMap((file) => {
    const lines = documents.linesOf(file);
    const settled = new Set<DocumentEntry | undefined>();
    return file.entries.flatMap((entry): UnusedItem | [] => {
      const { name, key, parent, startLine, endLine } = entry;
      const isAnchor = lines.slice(startLine - 1, endLine).some((line) => /:\s+&\w/.test(line));
      if (settled.has(parent) || (!parent && foreign.has(name))) settled.add(entry);
      if (settled.has(entry) || isAnchor || !documents.hasUses(entry) || documents.usesOf(entry).length > 0) return [];
      const words = name.match(WORD) ?? [];
      if (words.every((word) => readWords.has(word))) return [];
      settled.add(entry);
      const namer = searched.find((each) => words.every((word) => hasWord(each, word)));
      const [confidence, doubt] = isBlind
        ? (['low', ' by name, but one takes the values whole or did not parse'] as const)
        : namer
          ? (['medium', `, but its name occurs in ${namer.path}`] as const)
          : absent.length > 0
            ? (['medium', ', but a library chart that is not here might'] as const)
            : (['high', ''] as const);
      const place = { path: file.path, line: startLine, startLine, endLine, lines: endLine - startLine + 1 };
      // A schema may require the key.
      const schema = survey.others.find(({ path }) => path === file.path.replace(/[^/]+$/, 'values.schema.json'));
      const isInSchema = confidence === 'high' && schema !== undefined && words.every((word) => hasWord(schema, word));
      const evidence = `no template reads it${isInSchema ? ', but the schema names it' : doubt}`;
      return {
        kind: 'helm_value',
        confidence: isInSchema ? 'medium' : confidence,
        name: key,
        ...place,
        evidence,
        alsoAt: [],
      };
    });
  });
}

export function findUnusedValues(survey: Survey, documents: Documents): Unused {
  const charts = new Charts(documents.files);
  const found = new Set(
    documents.files.flatMap(({ dialect, path }) => (dialect === 'helm-values' && charts.chartOf(path)) || []),
  );
  const broken = [...found].flatMap(({ values }) => values.filter(({ problem }) => problem !== undefined));
  return {
    items: [...found].flatMap((chart) => unusedOf(chart, charts, survey, documents)),
    gaps: broken.map(({ path, problem }) => `${path}: ${problem}`),
  };
}
