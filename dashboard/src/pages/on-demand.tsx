/** A page whose code is fetched when it is needed. Not React's `lazy`, whose fallback stays for at least 300 ms. */
import { useEffect, useState, type ComponentType, type ReactNode } from 'react';
import { Failure, Loading } from '../components/states';

export type OnDemand = ComponentType & { readonly preload: () => Promise<void> };

export function onDemand(load: () => Promise<{ readonly default: ComponentType }>): OnDemand {
  let outcome: ComponentType | Error | undefined;
  const preload = (): Promise<void> =>
    load().then(
      (module) => {
        outcome = module.default;
      },
      () => {
        outcome = new Error('The code of this page could not be fetched. Check that the server is running.');
      },
    );
  function Waiting(): ReactNode {
    const [Page, setPage] = useState(() => outcome);
    useEffect(() => {
      if (Page === undefined) void preload().then(() => setPage(() => outcome));
    }, [Page]);
    if (Page instanceof Error) return <Failure error={Page} onRetry={() => location.reload()} />;
    return Page ? <Page /> : <Loading />;
  }
  return Object.assign(Waiting, { preload });
}
