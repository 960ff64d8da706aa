import { useEffect, useRef, type ReactNode } from 'react';
import { Link } from '../components/links';
import { hrefOf } from '../lib/location';
import type { PageEntry, PageGroup } from '../pages/page';
import logo from './logo.svg';
import { useWorkspace } from './workspace';

interface Props {
  readonly groups: readonly PageGroup[];
  readonly current: string;
  readonly onChoose: () => void;
}

export function Sidebar({ groups, current, onChoose }: Props): ReactNode {
  const { server, me, organisation } = useWorkspace();
  // Whoever is in no organisation, as root never is, has no repository to look at.
  const isListed = ({ under, needsRepository = true }: PageEntry): boolean =>
    !under && !(needsRepository && me && !organisation);
  const menu = useRef<HTMLElement>(null);
  useEffect(() => {
    menu.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
  }, [current]);
  return (
    <nav ref={menu} className="sidebar" aria-label="Pages">
      <Link href={hrefOf('overview')} className="brand" onClick={onChoose}>
        <img src={logo} alt="" width={26} height={26} />
        Sextant <small>{server.version}</small>
      </Link>
      {groups
        .filter(({ pages }) => pages.some(isListed))
        .map(({ title, pages }) => (
          <div key={title}>
            <p className="group-title">{title}</p>
            <ul aria-label={title}>
              {pages.filter(isListed).map(({ name, title: label, icon: Icon }) => (
                <li key={name}>
                  <Link href={hrefOf(name)} aria-current={name === current ? 'page' : undefined} onClick={onChoose}>
                    <Icon aria-hidden />
                    {label}
                  </Link>
                </li>
              ))}
            </ul>
          </div>
        ))}
    </nav>
  );
}
