/** How surely each declaration is reached: the best, over all paths from a root, of a path's weakest link. */
import { hashText } from '../../../facts/hash.js';
import { groupedBy } from '../../../facts/grouping.js';
import type { CodeSymbol } from '../../../graph/model.js';
import { folderOf } from '../../../workspace/paths.js';
import { Mention, MENTION_SIZE, wordOf, type FileUses } from './file-uses.js';

export const Life = { None: 0, Unlikely: 1, Possible: 2, Certain: 3 } as const;

export type Life = (typeof Life)[keyof typeof Life];

export interface Claim {
  readonly life: Life;
  readonly why: string;
}

export interface Tie extends Claim {
  readonly to: Unit;
  /** Set where a method is used only if its type is. */
  readonly needsOwner?: boolean;
}

/** A declaration that could be deleted, or all the rest of a file. */
export interface Unit {
  readonly symbol: CodeSymbol;
  readonly uses: FileUses;
  /** Its position in its file, as `FileUses` has it. */
  readonly holder: number;
  readonly ties: Tie[];
  readonly members: Unit[];
  owner: Unit | undefined;
  /** Where its bare name can mean it. */
  scope: 'file' | 'folder' | 'anywhere';
}

export interface Reached extends Claim {
  /** Set when the doubt is about this user of it, and not about the unit itself. */
  readonly through: Unit | undefined;
}

const DUCK_TYPED = new Set(['python', 'ruby', 'php']);
// The edge of a site that names an alias goes to what the alias stands for.
const MAY_BE_ALIAS = new Set(['variable', 'constant', 'type']);

const MENTION_WORDING: Readonly<Record<number, string>> = {
  [Mention.Resolved]: 'it or a namesake is used at',
  [Mention.Word]: 'its name occurs at',
  [Mention.Quoted]: 'a string names it at',
  [Mention.Unresolved]: 'an unresolved site names it at',
};

function lifeFromMention({ symbol: { file: user } }: Unit, { symbol, scope, owner }: Unit, mention: number): Life {
  const { path, family } = symbol.file;
  const isNear =
    user.path === path || (symbol.file.header.packageName !== '' && folderOf(user.path) === folderOf(path));
  if (mention === Mention.Resolved) {
    if (user.family !== family) return Life.None;
    if (MAY_BE_ALIAS.has(symbol.kind)) return isNear || scope === 'anywhere' ? Life.Possible : Life.None;
    return owner && DUCK_TYPED.has(family) ? Life.Unlikely : Life.None;
  }
  if (isNear) return Life.Possible;
  if (scope === 'file') return Life.None;
  if (mention === Mention.Quoted) return scope === 'folder' ? Life.Unlikely : Life.Possible;
  if (scope === 'folder') return Life.None;
  // Another language reaches it only through a binding, which spells the name.
  if (user.family !== family) return symbol.visibility === 'public' ? Life.Unlikely : Life.None;
  const needsImport = !owner && (family === 'typescript' || family === 'python' || family === 'go');
  return mention === Mention.Word && needsImport ? Life.Unlikely : Life.Possible;
}

export class Reach {
  readonly reached = new Map<Unit, Reached>();
  readonly #waiting = new Map<Unit, Reached>();
  readonly #queues: Unit[][] = [[], [], [], []];
  readonly #named: Map<number, Unit[]>;

  constructor(declarations: readonly Unit[]) {
    this.#named = groupedBy(declarations, ({ symbol }) => hashText(wordOf(symbol.name)));
  }

  lifeOf(unit: Unit): Life {
    return this.reached.get(unit)?.life ?? Life.None;
  }

  offer({ to, life, why, needsOwner }: Tie, from?: Unit): void {
    const given = from ? this.lifeOf(from) : Life.Certain;
    if (Math.min(given, life) <= this.lifeOf(to)) return;
    const offer = given < life ? { life: given, why, through: from } : { life, why, through: undefined };
    if (!needsOwner || !to.owner) return this.#raise(to, offer);
    if (offer.life > (this.#waiting.get(to)?.life ?? Life.None)) this.#waiting.set(to, offer);
    this.#admit(to, to.owner);
  }

  /** Follows one unit's ties, the surest unit first. False once there is none left. */
  step(): boolean {
    const life = this.#queues.findLastIndex((queue) => queue.length > 0);
    const unit = this.#queues[life]?.pop();
    if (!unit) return false;
    if (this.lifeOf(unit) !== life) return true;
    for (const tie of unit.ties) this.offer(tie, unit);
    for (const member of unit.members) this.#admit(member, unit);
    this.#followMentions(unit);
    return true;
  }

  #followMentions(unit: Unit): void {
    const mentions = unit.uses.mentions.get(unit.holder) ?? [];
    for (let at = 0; at < mentions.length; at += MENTION_SIZE) {
      const word = mentions[at] ?? 0;
      const named = this.#named.get(word);
      if (!named) continue;
      const mention = mentions[at + 2] ?? Mention.Word;
      let isStale = false;
      for (const to of named) {
        const known = Math.max(this.lifeOf(to), this.#waiting.get(to)?.life ?? Life.None);
        isStale ||= known >= Life.Possible;
        const life = known >= Life.Possible ? Life.None : lifeFromMention(unit, to, mention);
        if (life <= known) continue;
        const why = `${MENTION_WORDING[mention]} ${unit.symbol.file.path}:${mentions[at + 1]}`;
        this.offer({ to, life, why, needsOwner: needsInstance(to) }, unit);
      }
      if (!isStale) continue;
      // No mention can add to these, and a name such as `get` has thousands of both.
      const isOpen = (to: Unit): boolean =>
        Math.max(this.lifeOf(to), this.#waiting.get(to)?.life ?? Life.None) < Life.Possible;
      this.#named.set(word, named.filter(isOpen));
    }
  }

  #admit(member: Unit, owner: Unit): void {
    const offer = this.#waiting.get(member);
    const life = this.lifeOf(owner);
    if (offer) this.#raise(member, life < offer.life ? { life, why: offer.why, through: owner } : offer);
  }

  #raise(unit: Unit, offer: Reached): void {
    if (offer.life <= this.lifeOf(unit)) return;
    this.reached.set(unit, offer);
    this.#queues[offer.life]?.push(unit);
  }
}

/** Elsewhere a member can be used without its type being named, as an extension method or a static import is. */
export function needsInstance({ symbol }: Unit): boolean {
  return ['typescript', 'python', 'go'].includes(symbol.file.family);
}
