import { tokensOf } from '../terms.js';

const PLEASANTRIES = new Set(
  `a afternoon again ahead all alright and are awesome bye carry cheers continue cool d day do doing done evening fine
  for go going good goodbye got great hello hey hi how i is it just keep lgtm ll looks lot m makes me morning much nice no
  nope now np ok okay on perfect please proceed right s see sense so sounds sure thank thanks that the there this thx
  to today ty up very well what works yeah yep yes you`.split(/\s+/),
);

/** Whether it is only greetings, thanks and assent, in English, or has no word at all. */
export function isSmallTalk(query: string): boolean {
  return tokensOf(query.slice(0, 2000)).every((token) => PLEASANTRIES.has(token));
}
