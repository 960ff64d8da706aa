import type { ReactNode } from 'react';
import { useTitle } from '../components/page';
import logo from './logo.svg';

/** A page of one form, for whoever is not let in yet. */
export function Doorway({ title, children }: { readonly title: string; readonly children: ReactNode }): ReactNode {
  useTitle(title);
  return (
    <main className="doorway">
      <div className="card padded stack">
        <img src={logo} alt="" width={40} height={40} />
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}
