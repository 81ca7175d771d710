import {
  BEYOND_LANE,
  CHANGED,
  CONTENTS,
  CUE,
  DONE_WITH,
  FILES,
  HANDING_ON,
  JOB,
  KIND_OF_FILES,
  NOT_OWNED,
  OTHERS,
  RESERVATION,
  SECTIONS,
  type Cue,
} from './vocabulary';

/** What a document says about a path. */
export type Stance =
  /** "owns", "may edit" */
  | 'own'
  /** Under a plain label such as "Files". */
  | 'files'
  /** Right under a name, with no label. */
  | 'list'
  /** In an instruction, such as "implement it in". */
  | 'write'
  /** "must not touch", "read-only" */
  | 'deny'
  | 'except'
  /** An exception to a ban: "touch nothing outside". */
  | 'spared'
  /** Mentioned without being given or withheld: "imports from", "see". */
  | 'read'
  /** Its words may well withhold it: "owns a/ and watches b/", "b/ is locked". It is left out of a wider lane. */
  | 'doubted'
  | 'unknown'
  | keyof typeof SECTIONS;

export interface FoundCue {
  readonly cue: Cue;
  readonly start: number;
  readonly end: number;
}

export function cuesIn(text: string): FoundCue[] {
  return [...text.matchAll(CUE)].map(({ groups = {}, index, 0: word }) => ({
    cue: Object.keys(groups).find((name) => groups[name] !== undefined) as Cue,
    start: index,
    end: index + word.length,
  }));
}

export function hasCue(text: string): boolean {
  return text.search(CUE) >= 0;
}

export function isSection(stance: Stance): boolean {
  return stance in SECTIONS;
}

export function grants(stance: Stance): boolean {
  return stance === 'own' || stance === 'files' || stance === 'list' || stance === 'write';
}

/** What a heading, a label or a column's header says of the paths under it. Doubt withholds. */
export function stanceOfLabel(written: string): Stance | undefined {
  const label = wordsOfKey(written);
  const [main = '', aside = ''] = label.split(/[(（]/, 2);
  // In "Owned files (others must not edit)", the aside is not about the owner.
  const text = OTHERS.test(aside) || (!forbids(aside) && hasCue(main)) ? main : label;
  const cues = new Set(cuesIn(text).map(({ cue }) => cue));
  const has = (...some: Cue[]): boolean => some.some((cue) => cues.has(cue));
  const section = sectionOf(main);
  if (section && !has('owns', 'owned', 'read')) return section;
  if (has('forbid', 'not') && has('except') && !/exclu/i.test(text)) return 'spared';
  if (has('forbid', 'not') || (OTHERS.test(text) && has('owns', 'owned', 'ownedBy'))) return 'deny';
  if (has('except')) return 'except';
  if (NOT_OWNED.test(main) && !(has('owns', 'owned') && FILES.test(main))) return 'read';
  const reads = has('read') && !/read ?[/&+-] ?write|read and write/i.test(text);
  if (has('owns', 'owned') && !(reads && cues.values().next().value === 'read')) return 'own';
  if (has('ask') || reads) return 'read';
  const found = FILES.exec(main);
  const ofFiles =
    found !== null && (!/^\p{sc=Han}/u.test(found[0]) || !/\p{L}{3}/u.test(main.slice(found.index + found[0].length)));
  if (has('write'))
    return ofFiles || !/\p{L}/u.test(main.replace(CUE, '').replace(/\b(?:to|and|or|will)\b/gi, '')) ? 'files' : 'write';
  if (!ofFiles) return undefined;
  if (DONE_WITH.test(main) && !CHANGED.test(main)) return 'unknown';
  return /\b(?:key|important|affected|involved)\b/i.test(main) || isQualified(main) ? 'list' : 'files';
}

/** A key such as `ownedFiles` or `do_not_touch` is several words. */
export function wordsOfKey(key: string): string {
  return /^[a-z]\w+$/.test(key) ? key.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ') : key;
}

/** "Nearby files" may not be the teammate's at all, as "Test files" are. */
function isQualified(label: string): boolean {
  const qualifier = /^\W*([a-z-]+) (?:files|paths|folders|directories)\W*$/i.exec(label)?.[1];
  return qualifier !== undefined && ![KIND_OF_FILES, CONTENTS, JOB].some((words) => words.test(qualifier));
}

/** Whether a note on a path, such as "shared, read-only" or "must not be modified", withholds that very path. */
export function forbids(note: string): boolean {
  return note.split(/[,;，；、—–(（]| - /).some((part) => {
    const cues = cuesIn(part);
    const negation = cues.findIndex(({ cue }) => cue === 'not');
    const verb = negation < 0 ? undefined : cues.slice(negation).find(({ cue }) => /^(?:write|own)/.test(cue));
    const ban = cues.find(({ cue }) => cue === 'forbid') ?? verb;
    const object =
      ban &&
      part
        .slice(ban.end)
        .replace(/[^\p{L}\d\ue000-\uf8ff]+/gu, ' ')
        .trim();
    if (object === undefined || OTHERS.test(part)) return false;
    return /^(?:$|[^\0-\u2fff\ue000-\uf8ff]|(?:it|this|them|here|directly|unless|without|after|for|by|in|shared|contract|reference|access|werden)\b)/i.test(
      object,
    );
  });
}

/** Whether words forbid, except or hold back something, whatever that is. */
export function mayLimit(words: string): boolean {
  const cues = cuesIn(words).map(({ cue }) => cue);
  const refuses = cues.some((cue, at) => cue === 'not' && /^(?:write|own)/.test(cues[at + 1] ?? ''));
  const limits = refuses || cues.includes('forbid') || cues.includes('except') || RESERVATION.test(words);
  return limits && !BEYOND_LANE.test(words);
}

/** Whether words give something to someone, whatever that is. */
export function mayReassign(words: string): boolean {
  return HANDING_ON.test(words) || cuesIn(words).some(({ cue }) => cue === 'owns' || cue === 'ownedBy');
}

export function sectionOf(text: string): keyof typeof SECTIONS | undefined {
  if (SECTIONS.generated.test(text)) return 'generated';
  const words = text.trim().split(/\s+/).length;
  // "Shared Infrastructure" and "Smart contracts" are pieces of work.
  const alone = words === 1 || FILES.test(text) || /interface|integration|shared|frozen|locked/i.test(text);
  if (SECTIONS.contract.test(text) && alone) return 'contract';
  return SECTIONS.shared.test(text) && (words === 1 || FILES.test(text) || /\bby\b|config|lead/i.test(text))
    ? 'shared'
    : undefined;
}
