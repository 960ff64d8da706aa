/** Annotations and records of reuse, and the forms that add them. */
import { NotebookPen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer, SymbolRow } from '../../../api/answers';
import { useAction, useTool } from '../../../api/queries';
import { Badge } from '../../../components/badges';
import { DialogButton } from '../../../components/dialog';
import { Field, type Values } from '../../../components/form';
import { SymbolLink } from '../../../components/links';
import { Card, Facts, Time } from '../../../components/page';
import { Empty, Loaded, More, Notes } from '../../../components/states';
import { partsOfId } from '../../../lib/format';
import { useWorkspace } from '../../../shell/workspace';

export const MAX_CLAIM_LENGTH = 2000;

export interface Pin {
  readonly symbol_id: string;
  /** Its id in the graph at the time. */
  readonly locator: string;
}

interface Endpoint extends Pin {
  readonly role: 'symbol' | 'origin' | 'destination';
  readonly repo: string;
  readonly is_own: boolean;
  readonly state: string;
  readonly current?: SymbolRow;
}

const METHODS = { 'shared-api': 'Shared API', copy: 'Copied', adapt: 'Adapted', split: 'Split', merge: 'Merged' };
const CLAIMS = {
  reason: 'Reason',
  modifications: 'What was changed',
  compatibility: 'Compatibility',
  license: "The origin's licence",
  attribution: 'Attribution',
  validation: 'How it was checked',
};

type Claim = keyof typeof CLAIMS;

interface CodeRecord extends Partial<Readonly<Record<Claim | 'purpose', string>>> {
  readonly id: string;
  readonly method?: keyof typeof METHODS;
  readonly labels?: readonly string[];
  readonly freshness: 'current' | 'needs review';
  readonly endpoints: readonly Endpoint[];
  readonly actor: string;
  readonly created_at: string;
}

/** No link, since the symbol may no longer be there. */
export function FormerSymbol({ locator }: { readonly locator: string }): ReactNode {
  const { file, name } = partsOfId(locator);
  return file === locator ? (
    <code>{file}</code>
  ) : (
    <>
      <code>{name}</code> in {file}
    </>
  );
}

function endpointsOf({ endpoints }: CodeRecord, role: Endpoint['role']): ReactNode {
  const own = endpoints.filter((each) => each.role === role);
  return (
    own.length > 0 &&
    own.map(({ symbol_id, locator, repo, is_own, state, current }) => (
      <div key={symbol_id}>
        {is_own && current ? <SymbolLink id={current.id} /> : <FormerSymbol locator={current?.id ?? locator} />}
        {!is_own && ` of ${repo}`} {state !== 'unchanged' && <Badge tone="warning">{state}</Badge>}
      </div>
    ))
  );
}

function RecordRow({ record }: { readonly record: CodeRecord }): ReactNode {
  const { method, purpose, labels = [], freshness, actor, created_at } = record;
  return (
    <li className="stack">
      <div className="row spread">
        <div className="row">
          <strong>{method ? METHODS[method] : 'Annotation'}</strong>
          {labels.map((label) => (
            <Badge key={label}>{label}</Badge>
          ))}
          {freshness !== 'current' && <Badge tone="warning">needs a review</Badge>}
        </div>
        <span className="muted small">
          {actor}, <Time at={created_at} />
        </span>
      </div>
      <div className="small">
        <Facts
          facts={{
            Symbol: endpointsOf(record, 'symbol'),
            Purpose: purpose,
            From: endpointsOf(record, 'origin'),
            To: endpointsOf(record, 'destination'),
            ...Object.fromEntries(Object.entries(CLAIMS).map(([name, label]) => [label, record[name as Claim]])),
          }}
        />
      </div>
    </li>
  );
}

function itemsOf(text = '', separator: RegExp): string[] {
  return text
    .split(separator)
    .map((each) => each.trim())
    .filter(Boolean);
}

function Annotate({ symbol }: { readonly symbol: string | undefined }): ReactNode {
  const save = useAction((send, { labels, ...values }: Values) =>
    send.tool('code_annotate', { ...values, labels: itemsOf(labels, /[\s,]+/) }),
  );
  return (
    <DialogButton
      label="Annotate a symbol"
      title="Annotate a symbol"
      submit="Save"
      button={{ small: true }}
      action={save}
    >
      <Field
        name="symbol"
        label="Symbol"
        required
        defaultValue={symbol}
        hint="A name, Class.method, file:line or a permanent id."
      />
      <Field name="purpose" label="Purpose" rows={3} required maxLength={MAX_CLAIM_LENGTH} />
      <Field name="labels" label="Labels" hint="Optional. Single words, with commas between them." />
    </DialogButton>
  );
}

function RecordReuse(): ReactNode {
  const { repositories, repository } = useWorkspace();
  const others = repositories.filter((each) => each !== repository);
  const save = useAction((send, { origins, destinations, ...values }: Values) =>
    send.tool('code_record_reuse', {
      ...values,
      origins: itemsOf(origins, /\n/),
      destinations: itemsOf(destinations, /\n/),
    }),
  );
  return (
    <DialogButton label="Record a reuse" title="Record a reuse" submit="Save" button={{ small: true }} action={save}>
      <p className="muted small">State only what you know: “unknown” and “not run” are good answers.</p>
      <Field name="method" label="How it was reused" options={METHODS} defaultValue="copy" />
      {others.length > 0 && (
        <Field
          name="origin_repo"
          label="Repository of the origins"
          options={{ '': 'This one', ...Object.fromEntries(others.map(({ name, label }) => [name, label])) }}
        />
      )}
      <div className="field-pairs">
        <Field name="origins" label="Origins" rows={2} required placeholder="One symbol a line" />
        <Field name="destinations" label="Destinations" rows={2} required placeholder="One symbol a line" />
        {Object.entries(CLAIMS).map(([name, label]) => (
          <Field
            key={name}
            name={name}
            label={label}
            required={name !== 'modifications'}
            placeholder={name === 'modifications' ? 'Optional' : undefined}
            maxLength={MAX_CLAIM_LENGTH}
          />
        ))}
      </div>
    </DialogButton>
  );
}

export function Records({ symbol }: { readonly symbol: string | undefined }): ReactNode {
  const query = useTool<Answer & { readonly records?: readonly CodeRecord[] }>(
    'code_records',
    { symbol },
    { keepsPrevious: true },
  );
  const { server, repository } = useWorkspace();
  const isOff = server.switched_off.includes('catalog');
  const forms = !isOff && repository?.mayWrite && (
    <>
      <Annotate symbol={symbol} />
      <RecordReuse />
    </>
  );
  return (
    <>
      {query.data && <Notes of={query.data} />}
      <Card
        title="Annotations and reuse"
        count={query.data?.totals?.records}
        description="Claims of their authors. One needs a review once its code has changed."
        actions={forms}
      >
        <Loaded query={query}>
          {({ records = [] }) =>
            records.length === 0 ? (
              <Empty icon={NotebookPen} title="Nothing is recorded">
                {isOff
                  ? 'Adding records is switched off on this server.'
                  : 'Say what a symbol is for, or where code came from. Agents see it when they work on that code.'}
              </Empty>
            ) : (
              <ul className="rows roomy">
                {records.map((record) => (
                  <RecordRow key={record.id} record={record} />
                ))}
              </ul>
            )
          }
        </Loaded>
        <More query={query} />
      </Card>
    </>
  );
}
