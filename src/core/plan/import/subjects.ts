import type { FoundCue } from './stances';
import { type Name, nameIn, nameOf } from './names';
import { DISCIPLINE, EVERYONE, HEDGE, JOB, NOBODY, OTHERS, TEAMMATE } from './vocabulary';

/** Who a sentence or a note is about, when that need not be the teammate whose section it is in. */
export type Speaker =
  | { readonly is: 'you' | 'nobody' | 'everyone' | 'another' | 'unclear' }
  /** `maybe` words are a name only if the document has such a teammate. */
  | { readonly is: 'named' | 'maybe'; readonly name: Name };

const CLAUSE_START = /[,，:：\n—]|="|\b(?:and|while|whereas|but|where|und|y|et)\b/;
const BEFORE =
  /^(?:(?:spawn|have|let|assign|use|the|an?|one|only|then|also|now|today|currently|finally|meanwhile|der|die|el|la|le)\s+)+/i;
const AFTER =
  /(?:(?:^|\s)(?:to|with|who|that|which|will|shall|should|must|may|might|could|would|can|does|do|not|never|no longer|(?:does|do)n['’]t|is|are|has|takes|gets|full|sole|only|alone|also|exclusively|solely|now|ist|darf|es|est|é)|[只仅]|は|が)+$/i;
/** "Alice and Bob own". */
const SEVERAL = /^\s*[\p{L}\d_-]+(?:, [\p{L}\d_-]+){0,9},? and [\p{L}\d_-]+\s*$/u;
/** A capital at the start of a sentence does not make these a first name. */
const NO_FIRST_NAME = /^(?:if|unless|when|once|suppose|assume|later|tomorrow|\w{4,}ly) |^who$/i;
const YOU = /^(?:|you|it|they|he|she|we|i|this(?: \w+)?|du|tu|vous|você|ты|вы|你|您|あなた)$/i;

/** The subject of a verb in the words before a path. */
export function subjectOf(gap: string, verb: FoundCue, startsSentence: boolean): Speaker | undefined {
  if (verb.cue === 'ownedBy') return speakerOf(gap.slice(verb.end).split(/[:：,]/)[0] ?? '', true);
  const before = gap.slice(Math.max(0, verb.start - 120), verb.start);
  if (
    verb.cue === 'not' &&
    startsSentence &&
    before.trim() === '' &&
    /^(?:no ?(?:one|body)|no (?:task|agent|teammate|stream))/i.test(gap.trim())
  )
    return { is: 'nobody' };
  const clauses = before.split(CLAUSE_START);
  if (clauses.length === 1 && !startsSentence && verb.cue !== 'owns') return undefined;
  const words = clauses.at(-1)?.trim() ?? '';
  if (verb.cue !== 'owns' && words === '') return undefined;
  if (verb.cue === 'owns' && startsSentence && SEVERAL.test(before)) return { is: 'unclear' };
  return speakerOf(words, verb.cue === 'owns' || /\balone\b|^only\b|\bteammate (?:named|called)\b/i.test(words));
}

/** `certain` when the words can only be someone, as the subject of "owns" is. */
export function speakerOf(words: string, certain: boolean): Speaker | undefined {
  const bare = words
    .replace(/^[\s|*-]+(?:["“'](?=[^"”']*$))?|^["“'](?=[^"”']*$)/, '')
    .trim()
    .replace(AFTER, '')
    .trim();
  if (YOU.test(bare)) return bare === '' ? undefined : { is: 'you' };
  if (NOBODY.test(bare)) return { is: 'nobody' };
  if (EVERYONE.test(bare)) return { is: 'everyone' };
  const text = bare.replace(/^.*\b(?:named|called)\s+/i, '').replace(BEFORE, '');
  const owner = nameOf(text.replace(/\s+teammate$/i, ''));
  const name = nameIn(text);
  if (OTHERS.test(text) || /^(?:teammate|agent|someone)$/i.test(text)) return { is: 'another' };
  const isMarked = name?.alias !== undefined || /[`"“]/.test(text);
  if (owner && (certain || name?.sure) && !isMarked && !readsAsName(text)) return { is: 'unclear' };
  if (name?.sure)
    return { is: 'named', name: name.alias || !owner || /[`"“]/.test(text) ? name : { owner, sure: true } };
  if (!owner) return certain ? { is: 'another' } : undefined;
  return { is: certain ? 'named' : 'maybe', name: { owner, sure: certain } };
}

/** "Mary Ann" and "backend dev" are names, while "Bob probably" and "api-dev helps ui-dev" say more than one. */
function readsAsName(name: string): boolean {
  if (HEDGE.test(name) || NO_FIRST_NAME.test(name) || /['’]s\b/.test(name)) return false;
  const words = name.split(/\s+/);
  if (words.length === 1 || !words.some((word) => /^\p{Ll}/u.test(word))) return true;
  const isHandle = (word: string): boolean => word.includes('-') && JOB.test(word.replaceAll('-', ' '));
  const last = words.at(-1) ?? '';
  const endsAsName = JOB.test(last) || DISCIPLINE.test(last) || /^\d+$/.test(last);
  return (endsAsName || TEAMMATE.test(words[0] ?? '')) && !words.slice(0, -2).some(isHandle);
}
