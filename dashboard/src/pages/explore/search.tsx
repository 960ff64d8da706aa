import { Search, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer, SiteRow, SymbolRow } from '../../api/answers';
import { useTool } from '../../api/queries';
import { InlineCode } from '../../code/source';
import { Kind } from '../../components/badges';
import { Finder, type Choice } from '../../components/finder';
import { SelectFilter, TextFilter, useTypedParam } from '../../components/form';
import { fileHref, Link, symbolHref } from '../../components/links';
import { Page } from '../../components/page';
import { Empty, Loaded, More, Notes } from '../../components/states';
import { partsOfId } from '../../lib/format';
import { hrefWith, usePlace } from '../../lib/location';

type Item = Partial<SymbolRow> & { readonly file: string; readonly why?: readonly string[] };

interface Found extends Answer {
  readonly items?: readonly Item[];
  readonly matches?: readonly SiteRow[];
}

interface Mode {
  readonly title: string;
  readonly label: string;
  readonly invitation: string;
  readonly tool: string;
  argumentsOf(
    query: string,
    filters: { readonly path?: string | undefined; readonly kind?: string | undefined },
  ): Record<string, unknown>;
}

const PAGE = 40;
const BY_NAME: Mode = {
  title: 'Symbols',
  label: 'A name, its initials, or a few words',
  invitation: 'Type a name. The arrow keys move through the results, and Enter opens one.',
  tool: 'search',
  argumentsOf: (query, filters) => ({ query, ...filters, limit: PAGE }),
};
const MODES: Readonly<Record<string, Mode>> = {
  '': BY_NAME,
  text: {
    title: 'Text',
    label: 'Any text in any file',
    invitation: 'Type a message, a setting or a comment. Capitals count only if you type one.',
    tool: 'grep',
    argumentsOf: (pattern, { path }) => ({
      pattern,
      path,
      fixed: true,
      ignore_case: pattern === pattern.toLowerCase(),
      max_matches: 100,
    }),
  },
  task: {
    title: 'Task',
    label: 'What you want to do, in a sentence',
    invitation: 'Describe a task, and see what an agent is told to read for it.',
    tool: 'minimal_context',
    argumentsOf: (task) => ({ task, max_tokens: 3000 }),
  },
};
const KINDS = {
  '': 'Any kind',
  function: 'Functions',
  method: 'Methods',
  class: 'Classes',
  interface: 'Interfaces',
  struct: 'Structs',
  type: 'Types',
  constant: 'Constants',
  test: 'Tests',
};

function choicesOf({ items = [], matches = [] }: Found): Choice[] {
  return [
    ...items.map(({ id, name, kind = 'file', file, start_line, end_line, signature, summary, why }) => ({
      href: id && kind !== 'section' ? symbolHref(id) : fileHref(file, start_line, end_line),
      icon: <Kind kind={kind} />,
      title: <code>{id && kind !== 'section' ? partsOfId(id).name : (name ?? file)}</code>,
      aside: start_line ? `${file}:${start_line}` : file,
      detail: why?.join(' · ') ?? summary ?? signature,
    })),
    ...matches.map(({ file, line, text = '' }) => ({
      href: fileHref(file, line),
      icon: <Kind kind="file" />,
      title: <InlineCode text={text.trim()} kind={file} />,
      aside: `${file}:${line}`,
    })),
  ];
}

export default function SearchPage(): ReactNode {
  const { q = '', by = '', path, kind } = usePlace().params;
  const [text, setText] = useTypedParam('q');
  const [mode, query] = [(Object.hasOwn(MODES, by) && MODES[by]) || BY_NAME, q.trim()];
  const found = useTool<Found>(mode.tool, mode.argumentsOf(query, { path, kind }), {
    enabled: query !== '',
    keepsPrevious: true,
  });
  const choices = query !== '' && found.data && !found.error ? choicesOf(found.data) : [];
  return (
    <Page title="Search">
      <div className="card search">
        <Finder
          label={mode.label}
          text={text}
          onText={setText}
          choices={choices}
          isBehind={text !== q || found.isFetching}
        >
          <div className="row spread search-modes">
            <nav className="tabs" aria-label="Search by">
              {Object.entries(MODES).map(([name, each]) => (
                <Link key={name} href={hrefWith({ by: name })} aria-current={each === mode ? 'page' : undefined}>
                  {each.title}
                </Link>
              ))}
            </nav>
            <div className="row">
              {mode === BY_NAME && <SelectFilter param="kind" label="Kind" options={KINDS} />}
              {mode !== MODES.task && <TextFilter param="path" label="In a folder" />}
            </div>
          </div>
        </Finder>
        {query === '' ? (
          <Empty icon={Search} title="Search the repository">
            {mode.invitation}
          </Empty>
        ) : (
          <Loaded query={found}>
            {() =>
              choices.length > 0 ? (
                <More query={found} />
              ) : (
                <Empty icon={SearchX} title="Nothing was found">
                  Try fewer words, clear the filters, or search another way.
                </Empty>
              )
            }
          </Loaded>
        )}
      </div>
      {query !== '' && found.data && <Notes of={found.data} />}
    </Page>
  );
}
