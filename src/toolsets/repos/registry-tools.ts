import type { Tool } from '../../toolkit/tool.js';
import { repoList } from './repo-list.js';
import { searchAllRepos } from './search-all-repos.js';

export const REGISTRY_TOOLS: readonly Tool[] = [repoList, searchAllRepos];
