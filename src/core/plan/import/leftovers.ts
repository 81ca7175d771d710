// The survey passes over what it does not know. This goes through the text again, and takes away what is accounted for.
import { groupBy } from '../../group-by';
import type { Findings, Note, Unplaced } from './claims';
import { accessIn } from './columns';
import { fieldOf, settingIn, splitLabel } from './labels';
import { keyOf } from './names';
import type { Passage } from './passages';
import { maskPaths } from './paths';
import type { Roster } from './roster';
import { wordsOfKey } from './stances';
import type { TreeLine } from './tree';
import { CONNECTIVE, CUE, LAYOUT } from './vocabulary';

export interface Leftovers {
  /** The lines with a path of which nothing at all was made. */
  readonly unplaced: Unplaced[];
  /** The lines with a word that is no path, name or label. */
  readonly unread: number[];
  /** The passages with such a word that are in no teammate's notes or fields. */
  readonly unquoted: Note[];
}

const WORD = /[^\s,;:()[\]`|"“”、，；：（）【】]+/g;

export function leftoversIn(
  passages: readonly Passage[],
  { claims, actors }: Findings,
  roster: Roster,
  title: string,
): Leftovers {
  const teammates = actors.filter((actor) => roster.ownersOf(actor).length > 0);
  const claimsOn = groupBy(
    claims.map((claim) => ({ ...claim, key: keyOf(claim.path) })),
    ({ line }) => line,
  );
  const namedOn = groupBy(teammates, ({ line }) => line);
  const notes = new Set(teammates.flatMap((actor) => actor.notes.map(({ text, line }) => `${line} ${text}`)));
  const fields = new Map(
    teammates.flatMap((actor) =>
      actor.fields.flatMap(({ field, text }) => text.split('; ').map((part) => [part, field])),
    ),
  );
  const names = keysIn(roster.names);
  /** A tree's comment is about whoever has the nearest folder around it. */
  const ownedAt = (node?: TreeLine): number | undefined =>
    node && (claimsOn.get(node.line)?.some(({ stance }) => stance === 'own') ? node.line : ownedAt(node.parent));
  const found: Leftovers = { unplaced: [], unread: [], unquoted: [] };

  for (const passage of passages) {
    const { kind, text, line, caption, node } = passage;
    const [first = [], ...wrapped] = text.split('\n').map((_, offset) => claimsOn.get(line + offset) ?? []);
    const said = first.concat(...wrapped);
    const { label, value } = splitLabel({ kind: 'item', text, line, children: [] });
    const field = [value, text].map((each) => fields.get(each.split('; ')[0] ?? '')).find(Boolean);
    const setting = settingIn(value, field);
    const isCriterion = field === 'doneWhen' || (field === 'check' && !setting);

    const written = [...maskPaths(text).paths.values()].filter(({ doubtful }) => !doubtful);
    const lost = written.find((each) => !said.some(({ path }) => path.endsWith(each.text)));
    if (lost && field !== 'check' && !isCriterion)
      found.unplaced.push({ line: line + lost.offset, reason: `${lost.text} had no effect` });

    const leadIn = kind === 'header' ? text : passage.leadIn;
    const isRight = names.has(keyOf(caption ?? '')) && accessIn(text) !== 'unknown' && !text.includes(' ');
    const titles = namedOn.get(line)?.map(({ name }) => (name.alias || name.stream ? name.title : ''));
    const known = keysIn([
      setting,
      isRight ? text : '',
      [label, leadIn].find((each) => each && fieldOf(each)),
      ...(titles ?? [kind === 'heading' && text.endsWith(title) ? text : '']),
    ]);
    // With no path to speak of, a word such as "review" or "new" has had no effect.
    const hasCues = Boolean(leadIn) || (kind === 'cell' ? written : said).length > 0;
    const placed = kind === 'heading' ? said.filter(({ stance }) => stance !== 'read') : said;
    const unread = withoutPaths(text, placed)
      .split('\n')
      .flatMap((words, offset) => (hasUnknown(words, [names, known], hasCues) ? line + offset : []));
    found.unread.push(...unread);

    const quotation = caption ? `${caption}: ${text}` : text;
    const isKept = isCriterion || [text, `- ${text}`, quotation].some((each) => notes.has(`${line} ${each}`));
    if (unread.length > 0 && !isKept)
      found.unquoted.push({ text: quotation, line: ownedAt(node) ?? said[0]?.line ?? line });
  }
  return found;
}

function hasUnknown(words: string, known: readonly ReadonlySet<string>[], hasCues: boolean): boolean {
  const rest = words.replace(WORD, (word) => (known.some((keys) => keys.has(keyOf(word))) ? '' : wordsOfKey(word)));
  return /\p{L}/u.test((hasCues ? rest.replace(CUE, '').replace(LAYOUT, '') : rest).replace(CONNECTIVE, ''));
}

/** A path may be written in part, as a lone name or between braces. */
function withoutPaths(text: string, said: readonly { key: string }[]): string {
  return text.replace(WORD, (word) => {
    const key = keyOf(word);
    const isPart = /[/\\{}]|\.\w/.test(word);
    return said.some((path) => (isPart ? path.key.includes(key) : path.key === key)) ? '' : word;
  });
}

function keysIn(texts: readonly (string | undefined)[]): Set<string> {
  return new Set(texts.flatMap((text) => text?.match(WORD) ?? []).map(keyOf));
}
