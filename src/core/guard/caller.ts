import type { RepoPath } from '../ownership/repo-path';
import { holdOn, phaseOf, type Surroundings } from '../run/phase';
import type { Run } from '../run/state';
import { ownersOf } from '../run/streams';
import { ownerNamed } from '../team/roster';
import { withoutSuffix, type Team } from '../team/team';

/** Who made a call, as far as Claude Code tells. A plain subagent counts as whoever started it. */
export type Speaker =
  { readonly kind: 'lead' } | { readonly kind: 'teammate'; readonly name: string } | { readonly kind: 'unknown' };

/** Which column of the write table applies. */
export type Caller =
  | { readonly kind: 'free' }
  | { readonly kind: 'unknown' }
  | { readonly kind: 'read-only'; readonly name: string }
  | { readonly kind: 'outsider'; readonly run: Run }
  | { readonly kind: 'lead'; readonly run: Run; readonly hold?: string }
  /** `owner` is absent for a teammate without a lane in this run. */
  | {
      readonly kind: 'teammate';
      readonly run: Run;
      readonly hold?: string;
      readonly name: string;
      readonly owner?: string;
      /** It outlived its lead, and the run was resumed with another team. */
      readonly replaced?: boolean;
    };

export interface Conversation {
  readonly key: string;
  readonly team: Team;
}

export function callerOf(
  speaker: Speaker,
  { key, team }: Conversation,
  held: { readonly run: Run; readonly surroundings: Surroundings } | undefined,
): Caller {
  const phase = held && phaseOf(held.run, held.surroundings);
  const run = phase === 'approved' || phase === 'ended' ? undefined : held?.run;
  const inRun = run?.teams.includes(key) ?? false;
  const leading = run?.lead?.team === key;
  const hold = held && holdOn(held.run, held.surroundings);

  if (speaker.kind === 'unknown') {
    const anyoneHeld = inRun || [...team.members.values()].some(({ readOnly }) => readOnly);
    if (anyoneHeld) return speaker;
  }
  if (speaker.kind === 'teammate') {
    const { name } = speaker;
    // Survivors of an earlier lead stay bound, but their lanes have gone to the new team.
    const owner = run && leading ? ownerNamed(name, ownersOf(run.plan), team) : undefined;
    const member = team.members.get(name) ?? team.members.get(withoutSuffix(name));
    if (owner === undefined && member?.readOnly) return { kind: 'read-only', name };
    if (run && inRun) return { kind: 'teammate', run, hold, name, owner, replaced: !leading };
  }
  if (!run || phase === 'interrupted') return { kind: 'free' };
  if (leading) return { kind: 'lead', run, hold };
  return held?.surroundings.away ? { kind: 'free' } : { kind: 'outsider', run };
}

/** Where a path leads, once `..`, links and linked worktrees are resolved. */
export type Place =
  | { readonly kind: 'state' | 'git' | 'outside' }
  /** `linked` is in another worktree of the same repository. */
  | { readonly kind: 'tree'; readonly path: RepoPath; readonly linked: boolean };
