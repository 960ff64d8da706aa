/** Where a request comes from. Invariant: X-Forwarded-For counts only as far as proxies that the operator named wrote it. */
import ipaddr from 'ipaddr.js';
import type { AddressRange } from '../../../team/settings.js';
import type { Guard, HttpContext } from '../route.js';

type Address = AddressRange[0];

function parsed(written: string): Address | undefined {
  // Some proxies add the port.
  const bare = written.trim().replace(/^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  return ipaddr.isValid(bare) ? ipaddr.process(bare) : undefined;
}

/** It comes before whatever calls `addressOf`. */
export function addressGuard(proxies: readonly AddressRange[]): Guard {
  const isProxy = (address: Address): boolean =>
    proxies.some((range) => range[0].kind() === address.kind() && address.match(range));
  return (context, next) => {
    let address = parsed(context.env.incoming.socket.remoteAddress ?? '');
    const hops = context.req.header('X-Forwarded-For')?.split(',') ?? [];
    // Each proxy appends its own peer, so all before the last stranger may be made up.
    while (address && isProxy(address)) {
      const earlier = parsed(hops.pop() ?? '');
      if (!earlier) break;
      address = earlier;
    }
    context.set('address', address?.toString());
    return next();
  };
}

export function addressOf(context: HttpContext): string {
  return context.var.address ?? 'unknown';
}

/** What a limit counts by: one IPv6 customer has a whole /64 to choose addresses from. */
export function networkOf(context: HttpContext): string {
  const address = addressOf(context);
  return ipaddr.IPv6.isValid(address)
    ? `${ipaddr.IPv6.networkAddressFromCIDR(`${address}/64`).toString()}/64`
    : address;
}
