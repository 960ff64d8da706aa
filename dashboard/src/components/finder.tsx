/** A search field whose results are chosen with the arrow keys, while the focus stays in the field. */
import { LoaderCircle, Search } from 'lucide-react';
import { useEffect, useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { navigate } from '../lib/location';
import { Link } from './links';

export interface Choice {
  readonly href: string;
  readonly icon?: ReactNode;
  readonly title: ReactNode;
  readonly aside?: string;
  readonly detail?: ReactNode;
}

interface Props {
  readonly label: string;
  readonly text: string;
  readonly onText: (text: string) => void;
  readonly choices: readonly Choice[];
  /** Whether the choices are still those of an earlier text. Enter then waits for the new ones. */
  readonly isBehind: boolean;
  readonly onChosen?: () => void;
  /** Stands between the field and the choices. */
  readonly children?: ReactNode;
}

export function Finder({ label, text, onText, choices, isBehind, onChosen, children }: Props): ReactNode {
  const id = useId();
  const [moved, setMoved] = useState(0);
  const [isEntered, setEntered] = useState(false);
  const active = Math.min(moved, choices.length - 1);
  const href = choices[active]?.href;
  useEffect(() => {
    if (moved > 0 || !isBehind) document.getElementById(`${id}-${moved}`)?.scrollIntoView({ block: 'nearest' });
  }, [id, moved, isBehind]);
  useEffect(() => {
    if (!isEntered || isBehind || href === undefined) return;
    onChosen?.();
    navigate(href);
  }, [isEntered, isBehind, href, onChosen]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Enter') setEntered(isBehind || href !== undefined);
    else if (event.key === 'ArrowDown') setMoved((active + 1) % Math.max(choices.length, 1));
    else if (event.key === 'ArrowUp') setMoved(Math.max((active || choices.length) - 1, 0));
    else return;
    event.preventDefault();
  };
  return (
    <>
      <div className="finder-field">
        {isBehind ? <LoaderCircle className="spinner" aria-hidden /> : <Search aria-hidden />}
        <input
          autoFocus
          role="combobox"
          aria-label={label}
          aria-autocomplete="list"
          aria-expanded={choices.length > 0}
          aria-controls={choices.length > 0 ? id : undefined}
          aria-activedescendant={href === undefined ? undefined : `${id}-${active}`}
          placeholder={label}
          autoComplete="off"
          spellCheck={false}
          value={text}
          onChange={({ target }) => {
            setMoved(0);
            setEntered(false);
            onText(target.value);
          }}
          onKeyDown={onKeyDown}
        />
      </div>
      {children}
      {choices.length > 0 && (
        <div id={id} role="listbox" aria-label="Results" className="choices">
          {choices.map((choice, at) => (
            <Link
              key={at}
              id={`${id}-${at}`}
              role="option"
              aria-selected={at === active}
              tabIndex={-1}
              href={choice.href}
              onClick={onChosen}
            >
              {choice.icon}
              <span className="choice-title clipped">{choice.title}</span>
              {choice.aside && <span className="choice-aside clipped">{choice.aside}</span>}
              {choice.detail && <span className="choice-detail clipped">{choice.detail}</span>}
            </Link>
          ))}
        </div>
      )}
    </>
  );
}
