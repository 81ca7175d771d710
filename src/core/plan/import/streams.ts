import { groupBy } from '../../group-by';
import type { DraftStream } from '../draft/write-plan';
import { LIMITS } from '../limits';
import { requireAtMost } from './limits';
import type { Actor, Note, Unplaced } from './claims';
import { MODEL, settingIn } from './labels';
import type { Owned } from './lanes';
import { keyOf, nameIn } from './names';
import type { Roster } from './roster';
import { type Field, LEAD_NAMES, NOBODY } from './vocabulary';

interface Group {
  readonly owner: string;
  readonly actors: Actor[];
  readonly grants: Owned[];
}

/** A stream for each owner, or for each piece of work where the document names them, with its other fields. */
export function assembleStreams(
  owned: readonly Owned[],
  actors: readonly Actor[],
  roster: Roster,
  unquoted: readonly Note[],
): { streams: DraftStream[]; unplaced: Unplaced[] } {
  const byOwner = groupBy(owned, ({ owner }) => owner);
  const groups = [...byOwner].flatMap(([owner, grants]): Group[] => {
    const byWork = groupBy(grants, ({ actor }) => workOf(actor));
    const [first = [], ...others] = [...byWork].filter(([work]) => work !== '').map(([, some]) => some);
    return [[...first, ...(byWork.get('') ?? [])], ...others].map((some) => ({ owner, grants: some, actors: [] }));
  });
  requireAtMost(groups.length, LIMITS.streams, 'stream');
  groups.sort((one, other) => lineOf(one) - lineOf(other));

  const unplaced: Unplaced[] = [];
  const groupsOf = groupBy(groups, ({ owner }) => owner);
  for (const actor of actors) {
    for (const owner of roster.idle.has(actor) ? [actor.name.owner] : roster.ownersOf(actor)) {
      const own = groupsOf.get(owner) ?? [];
      const group = own.find(({ grants }) => workOf(grants[0]?.actor) === workOf(actor)) ?? own[0];
      if (group) group.actors.push(actor);
      else if (!LEAD_NAMES.test(owner) && !groupsOf.has(owner)) {
        groupsOf.set(owner, []);
        unplaced.push({ line: actor.line, reason: `${owner} is given no paths` });
      }
    }
  }

  const unquotedOn = groupBy(unquoted, ({ line }) => line);
  const streams = groups.map((group): DraftStream => {
    const fields = group.actors.flatMap(({ fields }) => fields).filter(({ text }) => /[\p{L}\d]/u.test(text));
    const texts = (name: Field): string[] => [
      ...new Set(fields.filter(({ field }) => field === name).map(({ text }) => text)),
    ];
    const settings = (name: Field): string[] => texts(name).flatMap((text) => settingIn(text, name) ?? []);
    const [role] = settings('role');
    const dependencies = group.actors.flatMap((actor) => awaited(actor, groups, roster, unplaced));
    const title = group.grants[0]?.actor?.name.title ?? group.actors[0]?.name.title;
    const files = new Set(group.grants.map(({ area }) => area.pattern));
    return {
      name: title === undefined || MODEL.test(title) ? group.owner : title,
      owner: group.owner,
      role,
      model: MODEL.exec([...texts('model'), title].join(' '))?.[0].toLowerCase(),
      files: [...files],
      except: [...new Set(group.grants.flatMap(({ except }) => except.map(({ area }) => area.pattern)))].filter(
        (pattern) => !files.has(pattern),
      ),
      dependencies: [...new Set(dependencies)].flatMap((index) =>
        groups[index] === group ? [] : `Stream ${index + 1}`,
      ),
      check: settings('check').join(' && '),
      doneWhen: [...texts('doneWhen'), ...texts('check').filter((text) => !settingIn(text, 'check'))].join('; '),
      notes: [...new Set([...(role ? [] : texts('role')), ...notesOf(group, unquotedOn)])],
    };
  });
  return { streams, unplaced };
}

/** A stream's prose, with all that was not understood in its sections or beside its paths. */
function notesOf({ actors, grants }: Group, unquoted: ReadonlyMap<number, Note[]>): string[] {
  const sections = actors.flatMap(({ line, end }) => Array.from({ length: end - line + 1 }, (_, at) => line + at));
  const lines = new Set([...sections, ...grants.map(({ line }) => line)]);
  return [...actors.flatMap(({ notes }) => notes), ...[...lines].flatMap((line) => unquoted.get(line) ?? [])]
    .sort((one, other) => one.line - other.line)
    .map(({ text }) => text);
}

/** The places in `groups` of the streams that an actor waits for. */
function awaited(actor: Actor, groups: readonly Group[], roster: Roster, unplaced: Unplaced[]): number[] {
  return actor.fields.flatMap(({ field, text, line }) => {
    if (field !== 'dependencies') return [];
    const references = text
      .replace(/[(（][^()（）]*[)）]/g, '')
      .split(/[,;&+、，]|\band\b/i)
      .slice(0, 50);
    return references.flatMap((written) => {
      const reference = written
        .replace(/[*`]|^\s*(?:is )?(?:blocked (?:by|on|until)|depends on|waits? for|after|needs)\s+(?:the )?/gi, '')
        .trim();
      if (!/[\p{L}\d]/u.test(reference) || NOBODY.test(reference.split(/[\s.]/)[0] ?? '')) return [];
      const words = reference.split(/[\s:]+|['’]s\b/);
      const candidates = [
        reference,
        nameIn(reference)?.alias,
        `${actor.name.alias?.replace(/\w+$/, '') ?? ''}${words[0]}`,
        words.slice(0, 2).join(' '),
        words[0],
      ];
      const found = candidates
        .map((name) => (name ? named(name, actor, groups, roster) : []))
        .find(({ length }) => length > 0);
      if (!found) unplaced.push({ line, reason: `the dependency "${reference.slice(0, 60)}" is no stream` });
      return (found ?? []).map((group) => groups.indexOf(group));
    });
  });
}

function named(reference: string, from: Actor, groups: readonly Group[], roster: Roster): Group[] {
  const key = keyOf(reference);
  const fits = ({ name }: Actor): boolean =>
    [name.alias, name.title].some((each) => each !== undefined && keyOf(each) === key);
  const beside = groups.filter(({ actors }) => actors.some((actor) => actor.parent === from.parent && fits(actor)));
  const owners = roster.find(reference);
  return beside.length > 0 ? beside : groups.filter(({ owner }) => owners.includes(owner));
}

function workOf(actor: Actor | undefined): string {
  return actor?.name.stream ? keyOf(actor.name.title ?? actor.name.alias ?? '') : '';
}

function lineOf({ grants }: Group): number {
  return grants[0]?.line ?? 0;
}
