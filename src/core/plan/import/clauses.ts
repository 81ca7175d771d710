import { folderOf } from './patterns';
import { cuesIn, type FoundCue, grants, type Stance } from './stances';
import { type Speaker, subjectOf } from './subjects';
import { CONTENTS, FILES, HEDGE, JOB, PART } from './vocabulary';

/** What the words so far say of the paths that follow. */
export interface Voice {
  readonly stance: Stance;
  readonly about?: Speaker;
}

const NEW_CLAUSE = /[,，:：]|\b(?:but|then)\b/i;
const VERB_CHAIN = /^[\s,/]*(?:(?:or|and|nor)\s*)?$/;
const JOINER =
  /[,，、+&]|(?<!\S)(?:and|or|plus|as well as|along with|und|sowie|oder|y|e|o|et|ou|и|или|và)(?!\S)|[和与及或と와과및]/g;
const PLACE =
  /(?:^|\s)(?:in|into|under|inside|within|at|en|em|dans|unter|в)(?:\s+(?:the|an?|new))*(?:\s+(?:file|folder|directory))?[\s:]*$/i;
const ALONGSIDE = /\bwith\b.*\bfiles?\s*$|\bincluding\s*$/is;
/** In "tests for x" and "a link to x", x is not what is written. */
const REGARDING =
  /\b(?:for|of|about|on|with|by|covering|above|beside|near|around|behind|surrounding)\b(?!.*\bfiles?\b)/is;
const FILLER =
  /\b(?:(?:everything|anything|whatever is|all(?: files| code)?) (?:under|in|inside|within|below)|the|these|an?|new|root|only|all|also|then|matching|both|just|exactly|files?|everything)\b/gi;
/** Words that pick out a part of what was just given. */
const SINGLING_OUT = /\b(?:especially|notably|mainly|mostly|namely|such as|e\.g|i\.e|starting with|in particular)\b/i;
/** To build something in a folder takes that folder. To fix something there may be one job among others'. */
const MENDING = /\b(?:fix|updat|chang|modif|refactor|handl|maintain|edit)/i;
const WHOLLY =
  /^(?: (?:folder|directory|tree|package|module|files?|only|\w+ly|outright|too|as well|end[- ]to[- ]end|in full|for this \w+))+\b/;
const GOES_ON = /^ (?:but|while|whereas|so|then|including)\b/;
const DETERMINER = /^\s*(?:de )?(?:the|an?|its|their|your|his|her|all|any|every|new|die|das|den|el|l[aeo]s?)\b/i;

/** Takes in the words before a path. `first` when they start their sentence. */
export function hear(voice: Voice, words: string, first: boolean): Voice {
  let { stance, about } = voice;
  /** "do not" and "ask them to" govern the verbs after them. */
  let governor: 'not' | 'ask' | undefined;
  let last: FoundCue | undefined;
  for (const found of cuesIn(words)) {
    const { cue } = found;
    const between = words.slice(last?.end ?? 0, found.start);
    const fresh = NEW_CLAUSE.test(between) && !(last && VERB_CHAIN.test(between));
    if (fresh) governor = undefined;
    if (!last || cue === 'owns' || (fresh && cue === 'ownedBy')) about = subjectOf(words, found, first) ?? about;
    if (cue === 'not' || cue === 'ask') governor ??= cue;
    const staysBanned = stance === 'deny' && !fresh && (last !== undefined || (first && cue === 'write'));
    const isAfterthought = first && stance === 'unknown' && /^\W*except\b/i.test(words);
    if (cue === 'except') stance = grants(stance) || stance === 'except' || isAfterthought ? 'except' : 'spared';
    else if (cue === 'forbid' || staysBanned) stance = 'deny';
    else if (cue === 'not') stance = /^[\s:]*(?:in\s*|to\s*)?$/.test(words.slice(found.end)) ? 'deny' : 'unknown';
    else if (last?.cue === 'owns' && isTopic(found, words, between)) stance = 'doubted';
    else if (cue === 'read' || governor === 'ask') stance = 'read';
    else if (governor === 'not') stance = wordCount(between) <= 2 ? 'deny' : 'unknown';
    else if (cue !== 'write') stance = 'own';
    else if (stance !== 'own' && stance !== 'files') stance = 'write';
    last = found;
  }
  return { stance, about };
}

/** In "owns the fixes in" and "owns the review queue in", what looks like a verb is a thing. */
function isTopic({ cue, start, end }: FoundCue, words: string, between: string): boolean {
  const isVerb = cue === 'write' && words.slice(start, end).endsWith('ing');
  return (cue === 'read' || cue === 'write') && !isVerb && /^[a-z ]+$/i.test(between) && between.search(JOINER) < 0;
}

/** The stance of one path. A grant reaches only the paths that it lists, and not all that its sentence mentions. */
export function reach(stance: Stance, words: string, first: boolean, path: string): Stance {
  if (!grants(stance)) return stance;
  const last = cuesIn(words).at(-1);
  const tail = words.slice(last?.end ?? 0);
  const item = tail.split(JOINER).at(-1) ?? '';
  const length = wordCount(item.replace(FILLER, ''));
  const listed = first || last !== undefined || item !== tail || length === 0;
  const regarding = REGARDING.test(item) && !/:\s*$/.test(item);
  const isTarget = /\bto\s*$/.test(item);
  const isPlace = PLACE.test(item) || ALONGSIDE.test(item);
  if (HEDGE.test(item)) return 'unknown';
  if (stance === 'own' || stance === 'files') {
    if (PLACE.test(item) && !isAllOf(item, path)) return item === tail ? 'doubted' : 'unknown';
    if (!isPlace && SINGLING_OUT.test(item)) return first ? 'unknown' : 'list';
    if (!isPlace && regarding) return 'unknown';
    // A list's item may start with any description. After a verb or another path, the words must be known.
    const isKnown = length === 0 || (first && last?.cue !== 'owns') || namesContents(item, isPlace);
    if (!isKnown) return 'doubted';
    return isPlace || (listed && length <= 4 && !isTarget) ? stance : 'unknown';
  }
  const mendsPart = MENDING.test(words) && PLACE.test(item) && folderOf(path) !== undefined && !isAllOf(item, path);
  if (regarding || mendsPart) return 'unknown';
  if (listed && length <= (item === tail ? 0 : 2) && !isTarget) {
    return first || length === 0 || namesContents(item, false) ? stance : 'doubted';
  }
  return isPlace || (isTarget && /\b(?:write|save)s?\b/i.test(words)) ? 'write' : 'unknown';
}

/** True for "its tests" and "the login flow in", and false for "watches" and "Bob gets". */
function namesContents(item: string, isPlace: boolean): boolean {
  if (!/[a-z]{2}/i.test(item) || ALONGSIDE.test(item)) return true;
  const phrase = item.replace(PLACE, '');
  const words = phrase.match(/[^\s:]+/g) ?? [];
  const last = words.at(-1) ?? '';
  if (CONTENTS.test(last) || FILES.test(last)) return true;
  const endsInVerb = words.length > 1 && last.endsWith('s');
  return !JOB.test(phrase) && (DETERMINER.test(phrase) || (isPlace && !endsInVerb));
}

/** "The code in db/" and "the tests in test/" are all of that folder. "The bugs in db/" and "the tests in db/" are not. */
function isAllOf(words: string, path: string): boolean {
  const head = /[a-z]+$/i.exec(topicOf(words))?.[0].toLowerCase();
  if (head === undefined || /^(?:is|whatever|anything|works?)$/.test(head) || FILES.test(head)) return true;
  const isInPath = path.toLowerCase().includes(head.replace(/s$/, '').slice(0, 4));
  return isInPath || (CONTENTS.test(head) && !(PART.test(head) && folderOf(path) !== undefined));
}

/** "Owns the admin pages in" may mean some of the pages there, while "owns the pages in" means all. */
export function mayNamePart(words: string): boolean {
  const verb = cuesIn(words).at(-1);
  const item = words.slice(verb?.end).split(JOINER).at(-1) ?? '';
  return verb?.cue !== 'write' && PLACE.test(item) && /\w \w{3,}s$/.test(topicOf(item));
}

function topicOf(words: string): string {
  return words.replace(PLACE, '').replace(FILLER, '').replace(DETERMINER, '').trim();
}

/** Whether the words after an owned path go on about it, as in "db/ code review" and "db/ until Friday". */
export function qualifies(after: string, isLast: boolean): boolean {
  // With no "and" before the next path, the words lead up to that one.
  if (!isLast && after.search(JOINER) < 0) return false;
  const words = after.replace(WHOLLY, '');
  const [cue] = cuesIn(words);
  const startsClause = cue?.start === 1 && cue.cue !== 'ask' && cue.cue !== 'read';
  return /^(?:['’]s| [a-z])/.test(words) && words.search(JOINER) !== 1 && !GOES_ON.test(words) && !startsClause;
}

export function wordCount(text: string): number {
  return text.split(/\s+/).filter((word) => /[\p{L}\d]/u.test(word)).length;
}
