import { LIMITS } from '../limits';
import type { Actor, Findings } from './claims';
import type { Name } from './names';
import type { Entry } from './outline';
import { maskPaths } from './paths';
import { under } from './patterns';
import { requireAtMost } from './limits';
import { type Reading, readSentences } from './sentences';
import { grants, hasCue, type Stance } from './stances';
import type { Speaker } from './subjects';

/** What the headings and lead-ins above an entry have settled. */
export interface Scope {
  readonly found: Findings;
  readonly parent: Entry;
  readonly stance: Stance;
  readonly actor?: Actor;
  readonly about?: Speaker;
  /** What paths are relative to. */
  readonly folder?: string;
  /** The lead-in announces teammates. */
  readonly roster: boolean;
}

export function addActor({ found, parent }: Scope, name: Name, line: number): Actor {
  const actor = { name, line, end: line, parent, fields: [], notes: [] };
  found.actors.push(actor);
  return actor;
}

/** Records what a text says of each path in it. */
export function addClaims(scope: Scope, text: string, start: Stance, line: number): Reading {
  const { found, actor, folder } = scope;
  const reading = readSentences(text, start);
  for (const { path, stance, offset, about = scope.about } of reading.statements) {
    const claim = { path: folder ? under(folder, path) : path, stance, line: line + offset, actor, about };
    found.claims.push({ ...claim, listed: grants(start) && start !== 'list' });
  }
  requireAtMost(found.claims.length, LIMITS.patterns, 'path');
  return reading;
}

/** Reports an item of a list of owned paths, such as "the database", that is none. */
export function reportPathless({ found, actor }: Scope, text: string, line: number): void {
  if (actor && (actor.name.sure || !hasCue(text)) && /\p{L}{3}/u.test(text) && !/^\W*none\W*$/i.test(text)) {
    found.unplaced.push({ line, reason: 'it names no path' });
  }
}

/** Whether there is more to a text than its paths, which a brief should then pass on. */
export function saysMore(text: string): boolean {
  return (maskPaths(text).text.match(/\p{L}{4,}|\p{sc=Han}{2}/gu)?.length ?? 0) > 1;
}
