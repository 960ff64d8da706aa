import { findSimilarCode } from './find-similar-code.js';
import { getFileChunks } from './get-file-chunks.js';
import { listIndexedFiles } from './list-indexed-files.js';
import { multiRepoSearch } from './multi-repo-search.js';
import { searchCodebase } from './search-codebase.js';

export const SEMANTIC_TOOLS = [searchCodebase, multiRepoSearch, findSimilarCode, listIndexedFiles, getFileChunks];
