/** Forms that write, and the controls that filter a page through its link. */
import { useEffect, useId, useState, type ComponentProps, type ReactNode } from 'react';
import type { Action } from '../api/queries';
import { setParams, usePlace } from '../lib/location';
import { Button } from './buttons';
import { Notice, WithCommands } from './states';

/** By each field's name. One that was left empty is missing. */
export type Values = Readonly<Record<string, string | undefined>>;

/** By value, the label of each option. */
export type Options = Readonly<Record<string, string>>;

export function ActionError({ of: { error } }: { readonly of: Pick<Action, 'error'> }): ReactNode {
  return (
    error && (
      <Notice tone="bad">
        <WithCommands text={error.message} />
      </Notice>
    )
  );
}

interface FormProps<Result> {
  readonly action: Action<Values, Result>;
  readonly submit: string;
  readonly isDangerous?: boolean | undefined;
  readonly onDone?: ((result: Result, form: HTMLFormElement) => void) | undefined;
  readonly onCancel?: (() => void) | undefined;
  readonly children?: ReactNode;
}

/** After a refusal it says why, and keeps what was typed. */
export function Form<Result>({
  action,
  submit,
  isDangerous,
  onDone,
  onCancel,
  children,
}: FormProps<Result>): ReactNode {
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        const values = [...new FormData(form)].filter(
          (entry): entry is [string, string] => typeof entry[1] === 'string' && entry[1] !== '',
        );
        // The error is shown below. The promise settles even if the answer has removed this form.
        if (!action.isPending)
          action.mutateAsync(Object.fromEntries(values)).then(
            (result) => onDone?.(result, form),
            () => {},
          );
      }}
    >
      {children}
      <ActionError of={action} />
      <div className="row form-actions">
        <Button type="submit" variant={isDangerous ? 'danger' : 'primary'} aria-disabled={action.isPending}>
          {submit}
        </Button>
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
      </div>
    </form>
  );
}

function optionsOf(options: Options): ReactNode {
  return Object.entries(options).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

export function Select({ options, ...rest }: ComponentProps<'select'> & { readonly options: Options }): ReactNode {
  return <select {...rest}>{optionsOf(options)}</select>;
}

interface FieldProps extends ComponentProps<'input'> {
  readonly name: string;
  readonly label: string;
  readonly hint?: ReactNode;
  /** Makes it a list to choose from. */
  readonly options?: Options;
  /** Makes it a text of several lines. */
  readonly rows?: number;
}

export function Field({ label, hint, options, rows, ...rest }: FieldProps): ReactNode {
  const id = useId();
  const { name, required, defaultValue, placeholder, disabled, maxLength } = rest;
  const own = { id, 'aria-describedby': hint ? `${id}-hint` : undefined };
  const shared = { ...own, name, required, defaultValue, disabled };
  return (
    <div className={rest.type === 'checkbox' ? 'field check' : 'field'}>
      <label htmlFor={id}>{label}</label>
      {options ? (
        <Select {...shared} options={options} />
      ) : rows ? (
        <textarea {...shared} rows={rows} placeholder={placeholder} maxLength={maxLength} />
      ) : (
        <input {...own} {...rest} />
      )}
      {hint && (
        <p id={`${id}-hint`} className="muted small">
          {hint}
        </p>
      )}
    </div>
  );
}

interface FilterProps {
  /** The link's parameter that holds it. */
  readonly param: string;
  readonly label: string;
}

/** `usual` is what holds while the link says nothing. */
export function SelectFilter({
  param,
  label,
  options,
  usual = '',
}: FilterProps & { readonly options: Options; readonly usual?: string }): ReactNode {
  const value = usePlace().params[param] ?? usual;
  return (
    <Select
      aria-label={label}
      options={options}
      value={value}
      onChange={({ target }) => setParams({ [param]: target.value !== usual && target.value })}
    />
  );
}

export function Toggle({ label, ...rest }: ComponentProps<'input'> & { readonly label: string }): ReactNode {
  return (
    <label className="toggle">
      <input type="checkbox" {...rest} />
      {label}
    </label>
  );
}

export function ToggleFilter({ param, label }: FilterProps): ReactNode {
  const isOn = usePlace().params[param] === 'true';
  return <Toggle label={label} checked={isOn} onChange={() => setParams({ [param]: !isOn })} />;
}

const PAUSE_MS = 150;

/** What is being typed for a parameter of the link, which follows after a pause. */
export function useTypedParam(param: string): readonly [string, (text: string) => void] {
  const inLink = usePlace().params[param] ?? '';
  const [typed, setTyped] = useState<string>();
  useEffect(() => {
    if (typed === undefined) return undefined;
    const timer = setTimeout(() => {
      setParams({ [param]: typed });
      setTyped(undefined);
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [param, typed]);
  return [typed ?? inLink, setTyped];
}

export function TextFilter({ param, label }: FilterProps): ReactNode {
  const [text, setText] = useTypedParam(param);
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={text}
      onChange={({ target }) => setText(target.value)}
    />
  );
}
