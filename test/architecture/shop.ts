export function adr(name: string, title: string, status: string, rest = '', folder = 'docs/adr') {
  return `-- ${folder}/${name}.md --\n# ${title}\n\nDate: 2021-03-04\n\n## Status\n\n${status}\n\n## Decision\n\n${rest || 'So be it.'}\n`;
}

export const SHOP = `
${adr('0001-files', '1. Keep orders in files', 'Superceded by [2. SQLite](0002-sqlite.md)', '`src/orders/legacy.ts` writes them.')}
${adr('0002-sqlite', '2. Use SQLite for order storage', 'Superseded by ADR-3')}
${adr('0003-postgres', '3. Use PostgreSQL for order storage', 'Accepted', 'All writes go through `OrderStore.saveOrder`.\n\n## Alternatives\n\nCalling `chargeCard()` directly.')}
${adr('0004-retries', '4. Retry payments three times', 'Accepted')}
${adr('0005-events', '5. Keep order storage in an event log', 'Proposed\n\nSupersedes ADR-3')}
${adr('template', 'Title', 'Accepted')}
${adr('README', 'Decisions', 'Accepted')}
${adr('0001-decoy', 'A fixture', 'Accepted', '', 'test/fixtures/adr')}
-- docs/standards/money.md --
---
status: active
applies-to: [src/payments/**]
---
# Money is counted in cents
-- docs/rfcs/0001-plugins.md --
# Plugins for payments

- Status: accepted
-- ARCHITECTURE.md --
# The shop
-- src/orders/legacy.ts --
// As ADR-1 has it.
export function writeOrder() {}
-- src/orders/store.ts --
export class OrderStore {
  saveOrder() {}
  countOrders() {}
}
-- src/payments/charge.ts --
// See docs/adr/0004-retries.md
// for the number.
export function chargeCard() {}
export function refundCard() { return 'ADR-3'; }
`;
