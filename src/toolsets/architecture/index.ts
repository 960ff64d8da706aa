import { architectureContext } from './architecture-context.js';
import { architectureGet } from './architecture-get.js';
import { architectureIssues } from './architecture-issues.js';
import { architectureLink } from './architecture-link.js';
import { architectureProposals } from './architecture-proposals.js';
import { architecturePropose } from './architecture-propose.js';
import { architectureSearch } from './architecture-search.js';

export const ARCHITECTURE_TOOLS = [
  architectureSearch,
  architectureGet,
  architectureContext,
  architectureIssues,
  architectureProposals,
  architecturePropose,
  architectureLink,
];
