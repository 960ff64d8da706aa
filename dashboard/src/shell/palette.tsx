/** Jumps to a symbol or a page from the keyboard. */
import { Search } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Answer, SymbolRow } from '../api/answers';
import { useTool } from '../api/queries';
import { Kind } from '../components/badges';
import { Modal } from '../components/dialog';
import { Finder, type Choice } from '../components/finder';
import { symbolHref } from '../components/links';
import { partsOfId } from '../lib/format';
import { hrefOf } from '../lib/location';
import { useDebounced } from '../lib/use-debounced';
import type { PageEntry } from '../pages/page';
import { useWorkspace } from './workspace';

const MAX_SYMBOLS = 12;

export function Palette({
  pages,
  onClose,
}: {
  readonly pages: readonly PageEntry[];
  readonly onClose: () => void;
}): ReactNode {
  const { repository } = useWorkspace();
  const [text, setText] = useState('');
  const query = useDebounced(text.trim(), 80);
  const isSearched = text.trim() !== '' && repository !== undefined;
  const found = useTool<Answer & { readonly items: readonly SymbolRow[] }>(
    'search',
    { query, limit: MAX_SYMBOLS },
    { enabled: isSearched && query !== '', keepsPrevious: true },
  );
  const ofPages = pages
    .filter(({ title }) => ` ${title}`.toLowerCase().includes(` ${text.trim().toLowerCase()}`))
    .map(({ name, title, icon: Icon }): Choice => ({ href: hrefOf(name), icon: <Icon aria-hidden />, title }));
  const ofSymbols = (found.data?.items ?? []).map(({ id, kind = '', start_line }): Choice => {
    const { file, name } = partsOfId(id);
    return {
      href: symbolHref(id),
      icon: <Kind kind={kind} />,
      title: <code>{name}</code>,
      aside: `${file}:${start_line}`,
    };
  });
  const everywhere: Choice = {
    href: hrefOf('search', { q: text.trim() }),
    icon: <Search aria-hidden />,
    title: `Search for “${text.trim()}” by name, text or task`,
  };
  return (
    <Modal label="Find a symbol or a page" className="palette" onClose={onClose}>
      <Finder
        label="Find a symbol or a page"
        text={text}
        onText={setText}
        choices={isSearched ? [...ofPages, ...ofSymbols, everywhere] : ofPages}
        isBehind={isSearched && (query !== text.trim() || found.isFetching)}
        onChosen={onClose}
      />
      <p className="hints" role={found.error ? 'alert' : undefined}>
        {found.error?.message ?? (
          <>
            <kbd>↑</kbd> <kbd>↓</kbd> to move <kbd>Enter</kbd> to open <kbd>Esc</kbd> to close
          </>
        )}
      </p>
    </Modal>
  );
}
