/** An automaton over ASCII, with which a scanner reads names, keywords and operators in one pass. */

export const STOP = 0;
export const START = 1;
export const IN_NAME = 2;

export interface Vocabulary<Token> {
  /** Each kind of token, with its spellings. */
  readonly spelled: readonly (readonly [Token, ...string[]])[];
  readonly name: Token;
  /** For what is only the start of an operator. */
  readonly invalid: Token;
  /** Any of these but a digit can start a name. */
  readonly nameCharacter: RegExp;
}

/** `transitions` is by `state << 7 | character`. Gives each state's token and spelling, which an ordinary name lacks. */
export function fillAutomaton<Token>(
  transitions: Uint8Array | Uint16Array,
  { spelled, name, invalid, nameCharacter }: Vocabulary<Token>,
): { tokens: Token[]; spellings: string[] } {
  const tokens = [invalid, invalid, name];
  const spellings = ['', '', ''];
  const addState = (isWord: boolean): number => {
    const state = tokens.push(isWord ? name : invalid) - 1;
    spellings.push('');
    if (isWord) transitions.copyWithin(state << 7, IN_NAME << 7, (IN_NAME + 1) << 7);
    return state;
  };
  for (let code = 0; code < 128; code++) {
    const character = String.fromCharCode(code);
    if (!nameCharacter.test(character)) continue;
    transitions[(IN_NAME << 7) | code] = IN_NAME;
    if (!/\d/.test(character)) transitions[(START << 7) | code] = IN_NAME;
  }
  for (const [token, ...own] of spelled) {
    for (const spelling of own) {
      let state = START;
      for (let index = 0; index < spelling.length; index++) {
        const slot = (state << 7) | spelling.charCodeAt(index);
        if (transitions[slot]! <= IN_NAME) transitions[slot] = addState(transitions[slot] === IN_NAME);
        state = transitions[slot]!;
      }
      tokens[state] = token;
      spellings[state] = spelling;
    }
  }
  return { tokens, spellings };
}
