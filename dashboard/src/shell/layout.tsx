/** The frame around every page. */
import { CircleUser, Compass, FolderGit2, Menu, Search } from 'lucide-react';
import { useEffect, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { IconButton } from '../components/buttons';
import { Link } from '../components/links';
import { Page } from '../components/page';
import { Empty } from '../components/states';
import { hrefOf, usePlace } from '../lib/location';
import { groupsFor } from '../pages';
import type { PageEntry } from '../pages/page';
import { PageBoundary } from './page-boundary';
import { Palette } from './palette';
import { Sidebar } from './sidebar';
import { Switchers } from './switchers';
import { ThemeButton } from './theme-button';
import { isManager, useWorkspace } from './workspace';

function NoRepository({ title }: { readonly title: string }): ReactNode {
  const workspace = useWorkspace();
  const { server, organisation, me } = workspace;
  const link = (page: string, label: string): ReactNode => (
    <Link href={hrefOf(page)} className="button primary">
      {label}
    </Link>
  );
  if (me && !organisation)
    return (
      <Page title={title}>
        {me.user.standing === 'standard' ? (
          <Empty icon={Compass} title="You are in no organisation">
            Ask one of its administrators for an invitation.
          </Empty>
        ) : (
          <Empty
            icon={Compass}
            title="This account runs the server"
            action={link('organisations', 'Manage organisations')}
          >
            Code is read by the members of an organisation. Create one, and invite its owner.
          </Empty>
        )}
      </Page>
    );
  const mayAdd = server.mode === 'local' || isManager(workspace);
  return (
    <Page title={title}>
      <Empty
        icon={FolderGit2}
        title="There is no repository to show"
        action={mayAdd && link('repositories', 'Add a repository')}
      >
        {mayAdd ? 'Add one, and its graph appears here.' : 'Ask an administrator to give you access to one.'}
      </Empty>
    </Page>
  );
}

function Content({ entry }: { readonly entry: PageEntry | undefined }): ReactNode {
  const { repository } = useWorkspace();
  if (!entry)
    return (
      <Page title="No such page">
        <Empty icon={Compass} title="This link leads nowhere">
          The page does not exist here, or your role does not have it.{' '}
          <Link href={hrefOf('overview')}>Go to the overview</Link>.
        </Empty>
      </Page>
    );
  return repository || entry.needsRepository === false ? <entry.component /> : <NoRepository title={entry.title} />;
}

function opensPalette({ key, ctrlKey, metaKey, target }: KeyboardEvent): boolean {
  const isTyping = target instanceof HTMLElement && target.matches('input, textarea, select');
  return ctrlKey || metaKey ? key === 'k' : key === '/' && !isTyping;
}

export function Layout(): ReactNode {
  const workspace = useWorkspace();
  const { page, params } = usePlace();
  const groups = groupsFor(workspace);
  const pages = groups.flatMap((group) => group.pages);
  const entry = pages.find(({ name }) => name === page);
  const [isSearching, setSearching] = useState(false);
  const [menuOpenAt, setMenuOpenAt] = useState<string>();
  const repo = entry?.needsRepository === false ? undefined : workspace.repository?.key;
  const subject = JSON.stringify([page, workspace.organisation?.id, repo, params.id]);
  const main = useRef<HTMLElement>(null);
  const shown = useRef(page + params.id);

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key === 'Escape') setMenuOpenAt(undefined);
      if (!opensPalette(event)) return;
      event.preventDefault();
      setSearching(true);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  // Before the page's own effects, which may scroll to a line.
  useLayoutEffect(() => {
    if (shown.current !== page + params.id) scrollTo(0, 0);
  }, [page, params.id]);
  useEffect(() => {
    if (shown.current === page + params.id) return;
    shown.current = page + params.id;
    // As a browser does for a new document, unless the page has taken the focus itself.
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [page, params.id]);

  const isMenuOpen = menuOpenAt === subject;
  return (
    <div className="shell" data-menu-open={isMenuOpen}>
      <button type="button" className="skip-link button primary" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <Sidebar groups={groups} current={entry?.under ?? page} onChoose={() => setMenuOpenAt(undefined)} />
      <div className="scrim" aria-hidden onClick={() => setMenuOpenAt(undefined)} />
      <header className="top-bar">
        <IconButton
          icon={Menu}
          label="Menu"
          className="menu-button"
          aria-expanded={isMenuOpen}
          onClick={() => setMenuOpenAt(isMenuOpen ? undefined : subject)}
        />
        <Switchers page={entry?.under ?? page} />
        <button type="button" className="search-button" onClick={() => setSearching(true)}>
          <Search aria-hidden />
          <span>Find a symbol or a page</span>
          <kbd aria-hidden>/</kbd>
        </button>
        <ThemeButton />
        {workspace.me && (
          <Link
            href={hrefOf('account')}
            className="button quiet icon-only"
            aria-label="Your account"
            title={workspace.me.user.email}
          >
            <CircleUser aria-hidden />
          </Link>
        )}
      </header>
      <main ref={main} tabIndex={-1}>
        <PageBoundary key={subject}>
          <Content entry={entry} />
        </PageBoundary>
      </main>
      {isSearching && <Palette pages={pages.filter(({ under }) => !under)} onClose={() => setSearching(false)} />}
    </div>
  );
}
