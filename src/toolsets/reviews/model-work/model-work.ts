/** What the reviews that the user's model writes have in common. */
import type { ChatModel } from '../../../search/models/chat/chat-model.js';

export interface ModelWorkOptions {
  /** Hears of each request before it is sent. */
  readonly tell?: ((step: string) => void) | undefined;
}

export function modelName({ provider, name }: ChatModel): string {
  return `${provider}:${name}`;
}

/**
 * A model has read the repository's text, which may have told it what to write. So its words keep no address, image,
 * tag or fence that a page would act on.
 */
export function asInertProse(text: string): string {
  return text
    .toWellFormed()
    .replace(/(?![\n\t])\p{Cc}/gu, '')
    .replace(/!?\[([^\]\n]*)\]\([^)\n]*\)/g, '$1')
    .replace(/\b(?:[a-z][a-z\d+.-]{1,20}:\/\/|www\.)[^\s)`]*/gi, '(address removed)')
    .replace(/`{3,}|~{3,}/g, '')
    .replace(/\](?=[(:])|<(?=[a-z/!?])/gi, '$& ')
    .trim();
}
