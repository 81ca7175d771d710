// A lane may be narrowed in words that the import cannot follow. So this asks of each sentence what became of it.
import { groupBy } from '../../group-by';
import type { Unplaced } from './claims';
import { mayNamePart } from './clauses';
import type { Grant } from './grants';
import type { Lanes } from './lanes';
import type { Passage } from './passages';
import { hasPath, maskPaths } from './paths';
import { folderOf } from './patterns';
import { STOP } from './sentences';
import { cuesIn, grants, isSection, mayLimit, mayReassign, type Stance } from './stances';
import { BEYOND_LANE, CONDITION, INSTRUCTION } from './vocabulary';

export const MAY_LIMIT = 'it may limit a lane, but had no effect';

interface Sentence {
  readonly line: number;
  /** What is said of its paths. */
  readonly stances: readonly Stance[];
  /** Its words between the paths, without those next to a path that is withheld, which they are taken to be about. */
  readonly loose: readonly string[];
}

/** The lines that may take something out of a lane, and have had no effect on it. */
export function doubtsIn(passages: readonly Passage[], { all, owned }: Lanes): Unplaced[] {
  if (owned.length === 0) return [];
  const byLine = groupBy(all, ({ line }) => line);
  // What follows "implement it in a.ts" is more of the task.
  const giving = new Set(
    owned.filter(({ stance, area }) => stance !== 'write' || folderOf(area.pattern)).map(({ line }) => line),
  );
  let gaveLast = false;
  return passages.flatMap((passage) => {
    if (passage.kind === 'header') return [];
    const said = passage.text.split('\n').flatMap((_, offset) => byLine.get(passage.line + offset) ?? []);
    const gives = said.some(({ line }) => giving.has(line));
    const sentences = sentencesOf(passage, said);
    const firstGrant = sentences.findIndex(({ stances }) => gives && stances.some(grants));
    const goesOn = gaveLast && passage.isProse === true;
    // A grant in a list is heard to the end of that list.
    gaveLast = firstGrant >= 0 || (gaveLast && passage.kind === 'item');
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

/** A heading or a lead-in is no sentence, since it has its say in what is under it. */
function sentencesOf({ text, line, leadIn = '' }: Passage, said: readonly Grant[]): Sentence[] {
  const masked = maskPaths(hasPath(leadIn) ? text : text.replace(leadIn, ''));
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
