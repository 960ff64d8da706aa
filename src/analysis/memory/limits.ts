/** The bounds of memory. Past one of the first group, a write is refused whole. */

export const MAX_TRIPLES = 50;
export const MAX_SUBJECT_LENGTH = 300;
/** An object may be a note of a few sentences. */
export const MAX_OBJECT_LENGTH = 1000;
export const MAX_PREDICATE_LENGTH = 64;
export const MAX_TYPE_LENGTH = 64;
export const MAX_ALIAS_LENGTH = 100;
export const MAX_ALIASES = 16;
export const MAX_SOURCE_LENGTH = 200;
export const MAX_DURABLE_FACTS = 200_000;
export const MAX_CHAT_FACTS = 5000;
export const MAX_CHATS = 1000;
export const MAX_TURNS = 60;
export const MAX_TURN_LENGTH = 20_000;
export const MAX_UNFINISHED_JOBS = 8;

export const CHAT_DAYS = 7;

export const MAX_ENTRIES = 8;
export const MAX_HOPS = 2;
export const MAX_RECALLED_FACTS = 80;
export const MAX_RECALL_BYTES = 32 * 1024;

export const PREDICATE = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)*$/;
