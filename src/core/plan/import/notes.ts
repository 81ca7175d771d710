import { wordCount, type Voice } from './clauses';
import type { Masked } from './paths';
import { folderOf, under } from './patterns';
import type { Statement } from './sentences';
import { cuesIn, forbids, grants, sectionOf, type Stance } from './stances';
import { isCrowd, nameIn } from './names';
import { type Speaker, speakerOf, subjectOf } from './subjects';
import { FIELD_LABELS, HEDGE } from './vocabulary';

/** A longer note is a description, whose "maybe" is about the work and not about who does it. */
const MOST_HEDGE_WORDS = 5;

/**
 * What is written after a path, or in a tree's comment: "read-only", "owner: alice", "belongs to Agent 2". Most notes
 * only describe, and give nothing. `apart` is true for a note that is set off, and so may be a bare name, and
 * `pointed` for one after an arrow, which then is a name.
 */
export function readNote(text: string, apart: boolean, pointed = false): Partial<Voice> {
  const note = text.slice(0, 300).replace(/^[\s#/←→<>=—–:[(（*-]+|[\s\])）*]+$/g, '');
  if (apart && HEDGE.test(note.split(/[:：]/, 1)[0] ?? '') && wordCount(note) <= MOST_HEDGE_WORDS)
    return { stance: 'unknown' };
  const about = ownerIn(note, apart);
  if (about && about.is !== 'maybe' && about.is !== 'named') return { stance: 'own', about };
  // In "Agent 3 (read-only for Agent 1)", the ban is not on the owner.
  if (forbids(note) && !(about?.is === 'named' && /\bfor\b/.test(note))) return { stance: 'deny' };
  if (/^(?:is|are) (?:a )?shared(?: files?| by (?:all|everyone))?$/i.test(note)) return { stance: 'shared' };
  const [head = ''] = note.split(/\s*[,;:：—–(（]|\s-\s/);
  const section =
    apart && /^\S+(?: files?| contract| with .*)?$/.test(head) ? sectionOf(head.replace(/ with .*/, '')) : undefined;
  if (section === 'shared' || (section && about?.is !== 'named' && /shared|interface/i.test(head)))
    return { stance: section };
  const cues = cuesIn(head);
  if (cues[0]?.cue === 'read' && /^\S+(?: only)?$|^for (?:reference|context)|^from \S+$/i.test(head))
    return { stance: 'read' };
  if (!apart && !about && cues.some(({ cue }) => cue === 'owned' || cue === 'ownedBy'))
    return { stance: cues.some(({ cue }) => cue === 'not') ? 'deny' : 'own' };
  if (about?.is === 'maybe' && pointed) return { stance: 'own', about: { ...about, is: 'named' } };
  return about?.is === 'named' ? { stance: 'own', about } : { about };
}

/** A statement as a note on its path changes it. A note can withhold what is given, but never the reverse. */
export function amended(
  statement: Statement,
  { stance = statement.stance, about = statement.about }: Partial<Voice>,
): Statement {
  if (['except', 'spared', 'deny', 'contract', 'generated'].includes(statement.stance)) return statement;
  if (statement.stance === 'read' && stance !== 'deny') return statement;
  // In an instruction, a name beside a path is no more than a reason to leave the path alone.
  if (statement.stance === 'write' && about?.is === 'named' && about !== statement.about)
    return { ...statement, about: { is: 'another' } };
  // In "api-dev owns db/ (schema)", the word that might have been a name is none.
  const isDescribed = about?.is === 'maybe' && statement.about?.is === 'named';
  return { ...statement, stance, about: isDescribed ? statement.about : about };
}

/** The paths that a note such as "except legacy/" takes out of the one it is on. */
export function exceptionsIn(note: string, on: Statement, { paths }: Masked): Statement[] {
  const cue = cuesIn(note).find(({ cue }) => cue === 'except' || cue === 'not' || cue === 'forbid');
  const words = /以外|を除|除外|제외|hariç/.test(note) ? note : cue ? (note.slice(cue.end).split(/[;.]/)[0] ?? '') : '';
  const folder = folderOf(on.path);
  return [...words].flatMap((mark): Statement[] => {
    const path = paths.get(mark)?.text;
    if (path === undefined) return [];
    if (grants(on.stance) && cue?.cue === 'forbid' && path.includes('/')) return [{ ...on, path, stance: 'deny' }];
    if (grants(on.stance)) return [{ ...on, path: folder ? under(folder, path) : path, stance: 'except' }];
    return on.stance === 'deny' && cue?.cue === 'except' ? [{ ...on, path, stance: 'spared' }] : [];
  });
}

/** The paths that a note names, and does not give. */
export function mentionsIn(note: string, on: Statement, { paths }: Masked): Statement[] {
  const stance = mentionedAs(note);
  return [...note].flatMap((mark): Statement[] => {
    const written = paths.get(mark);
    return written && !written.doubtful ? [{ ...on, path: written.text, stance }] : [];
  });
}

/** A path that is not given counts as harmless only on a word such as "see" or "imports". */
export function mentionedAs(words: string): Stance {
  return cuesIn(words).some(({ cue }) => cue === 'read') ? 'read' : 'unknown';
}

function ownerIn(note: string, apart: boolean): Speaker | undefined {
  for (const part of note.split(/\s*[,;(（)）[\]]\s*|\s[—–-]\s/)) {
    const [label = '', value] = part.split(/\s*[:：=]\s*/);
    if (value && FIELD_LABELS.owner.test(label)) return speakerOf(value, true);
    const possessor = /^(?:is |are )?(\S+)['’]s(?: files?| lane)?$/.exec(part)?.[1];
    if (possessor) return speakerOf(possessor, true);
    const cues = cuesIn(part);
    const verb = cues.find(({ cue }) => cue === 'ownedBy' || cue === 'owns');
    if (verb && !cues.some(({ cue }) => cue === 'not')) {
      const speaker = subjectOf(
        part.replace(/^[が由は]\s*/, (sign) => ' '.repeat(sign.length)),
        verb,
        true,
      );
      if (speaker) return speaker;
    }
    const suffixed = /^[は는은由]?\s*(.{1,30}?)\s*(?:[がの]?担当|담당|负责)/.exec(part)?.[1];
    if (suffixed && !/^[をが를을]$/.test(suffixed)) return speakerOf(suffixed, true);
  }
  if (!apart) return undefined;
  if (isCrowd(note) && !/^(?:no|all|each|every|any) /i.test(note)) return speakerOf(note, true);
  // "Agent 1 reads this" names nobody as its owner.
  if (cuesIn(note.split(/[,;:(（—–]| - /, 1)[0] ?? '').some(({ cue }) => cue !== 'write' && cue !== 'owned'))
    return undefined;
  const tagged = /(?:\[|\s[(（]|[←→]\s*|\s[—–]\s|\s(?=@))([^[\]()（）]{1,40})$/.exec(note)?.[1];
  const names = [note, tagged ?? ''].map((words) => nameIn(words.replace(/\s+only$/i, '')));
  const sure = names.find((name) => name?.sure);
  const name = sure ?? names[0] ?? names[1];
  return name && { is: sure ? 'named' : 'maybe', name: { ...name, title: undefined } };
}
