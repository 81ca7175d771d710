// A lane may be narrowed in words that the import cannot follow. So this asks of each sentence what became of it.
import { groupBy } from '../../group-by';
import type { Unplaced } from './claims';
import { mayNamePart } from './clauses';
import type { Grant } from './grants';
import { splitLabel } from './labels';
import type { Lanes } from './lanes';
import type { Entry } from './outline';
import { hasPath, maskPaths } from './paths';
import { folderOf } from './patterns';
import { STOP } from './sentences';
import { cuesIn, grants, isSection, mayLimit, mayReassign, type Stance } from './stances';
import { BEYOND_LANE, CONDITION, INSTRUCTION } from './vocabulary';

export const MAY_LIMIT = 'it may limit a lane, but had no effect';

/** A paragraph, an item, a cell or a tree's comment. */
interface Passage {
  readonly text: string;
  readonly line: number;
  /** It stands under a heading or a lead-in such as "Do not touch:". */
  readonly isUnderLimit?: boolean;
  /** It is plain prose, which may go on about the passage before it. */
  readonly isProse?: boolean;
  readonly isItem?: boolean;
}

interface Sentence {
  readonly line: number;
  /** What is said of its paths. */
  readonly stances: readonly Stance[];
  /** Its words between the paths, without those next to a path that is withheld, which they are taken to be about. */
  readonly loose: readonly string[];
}

const LEAD_IN = /(?:^|\. )((?:[^.]|\.\S){0,200}[:：])\W*$/;

/** The lines that may take something out of a lane, and have had no effect on it. */
export function doubtsIn(root: Entry, { all, owned }: Lanes): Unplaced[] {
  if (owned.length === 0) return [];
  const byLine = groupBy(all, ({ line }) => line);
  // What follows "implement it in a.ts" is more of the task.
  const giving = new Set(
    owned.filter(({ stance, area }) => stance !== 'write' || folderOf(area.pattern)).map(({ line }) => line),
  );
  let gaveLast = false;
  return passagesOf(root, false).flatMap((passage) => {
    const said = passage.text.split('\n').flatMap((_, offset) => byLine.get(passage.line + offset) ?? []);
    const gives = said.some(({ line }) => giving.has(line));
    const sentences = sentencesOf(passage, said);
    const firstGrant = sentences.findIndex(({ stances }) => gives && stances.some(grants));
    const goesOn = gaveLast && passage.isProse === true;
    // A grant in a list is heard to the end of that list.
    gaveLast = firstGrant >= 0 || (gaveLast && passage.isItem === true);
    return sentences
      .filter((sentence, at) => isInDoubt(sentence, passage, firstGrant >= 0 ? at > firstGrant : goesOn))
      .map(({ line }) => ({ line, reason: MAY_LIMIT }));
  });
}

/** Right after a grant, any sentence is in doubt unless it is a plain instruction. Elsewhere it takes a limiting word. */
function isInDoubt({ stances, loose }: Sentence, { isUnderLimit = false }: Passage, followsGrant: boolean): boolean {
  if (loose.some(mayLimit)) return true;
  if (stances.some(grants)) return isUnderLimit || loose.some((words) => CONDITION.test(words) || mayNamePart(words));
  const [words = ''] = loose;
  if (stances.length > 0 || !/\p{L}{2}/u.test(words) || BEYOND_LANE.test(words)) return false;
  const isRefusal = cuesIn(words).some(({ cue, start, end }) => cue === 'not' && start === 0 && end < words.length);
  return isUnderLimit || isRefusal || mayReassign(words) || (followsGrant && !INSTRUCTION.test(words));
}

function sentencesOf({ text, line }: Passage, said: readonly Grant[]): Sentence[] {
  const masked = maskPaths(text);
  const stancesOf = (mark = ''): Stance[] => {
    const written = masked.paths.get(mark)?.text;
    return written ? said.filter(({ path }) => path.endsWith(written)).map(({ stance }) => stance) : [];
  };
  const isWithheld = (mark: string | undefined): boolean =>
    stancesOf(mark).some((stance) => ['deny', 'except', 'spared'].includes(stance) || isSection(stance));

  let start = 0;
  return masked.text.split(STOP).map((padded) => {
    const sentence = padded.trim();
    start = masked.text.indexOf(sentence, start);
    const marks = [...sentence].filter((mark) => stancesOf(mark).length > 0);
    const gaps = sentence.split(new RegExp(`[${marks.join('')}]`));
    return {
      line: line + masked.text.slice(0, start).split('\n').length - 1,
      stances: marks.flatMap((mark) => stancesOf(mark)),
      loose: gaps.filter((_, at) => !isWithheld(marks[at]) && !isWithheld(marks[at - 1])),
    };
  });
}

/** A heading or a lead-in is no passage, since it has its say in what is under it. */
function passagesOf(entry: Entry, isUnderLimit: boolean): Passage[] {
  const { kind, text, line, children, rows = [], tree = [] } = entry;
  const isProse = kind !== 'heading' && children.length === 0 && splitLabel(entry).label === '';
  const isLabel = (kind === 'heading' || (children.length > 0 && !/[.:。：]/.test(text))) && !hasPath(text);
  const leadIn = isLabel ? text : (children.length > 0 && LEAD_IN.exec(text)?.[1]) || '';
  return [
    { text: hasPath(leadIn) ? text : text.replace(leadIn, ''), line, isUnderLimit, isProse, isItem: kind === 'item' },
    ...rows.slice(1).flatMap((row) => row.cells.map((cell) => ({ text: cell, line: row.line }))),
    ...tree.map((node) => ({ text: node.comment, line: node.line })),
    ...children.flatMap((child) => passagesOf(child, child.kind !== 'heading' && mayLimit(leadIn))),
  ];
}
