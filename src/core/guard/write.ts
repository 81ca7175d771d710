// The write table. The first row that fits decides.
import { isControlFile } from '../ownership/control-files';
import { holderOf, holdersBelow, streamOfHolder, writerOf, type Holder } from '../run/holders';
import type { IsIgnored } from '../run/ignored';
import { progressOf, type Run } from '../run/state';
import { LEAD } from '../plan/model';
import type { Caller, Place } from './caller';
import { objectionTo, questionAbout } from './objections';
import { deny, PASS, strictest, type Verdict } from './verdict';

export interface WriteContext {
  readonly isIgnored: IsIgnored;
  /** The lanes in which the person has already let this outsider write. */
  readonly admitted: ReadonlySet<string>;
}

export function judgeWrite(caller: Caller, place: Place, kind: 'file' | 'folder', context: WriteContext): Verdict {
  if (place.kind === 'state') {
    return deny('guard.state', "This is Teamlane's own record, which no agent writes. Use Teamlane's tools instead.");
  }
  if (caller.kind === 'free') return PASS;
  if (caller.kind === 'unknown') {
    return deny(
      'guard.unknown-caller',
      'Teamlane cannot tell which teammate is calling. Try once more, then tell the lead.',
    );
  }
  if (place.kind === 'outside') return PASS;
  if (caller.kind === 'read-only') {
    const advice =
      'Report what should change instead. Scratch files can go outside the repository, in the temporary folder.';
    return deny('guard.read-only', `${caller.name} is a read-only teammate. ${advice}`);
  }
  if (place.kind !== 'tree' || isControlFile(place.path, caller.run.path)) {
    if (caller.kind !== 'teammate') return PASS;
    return deny(
      'guard.control-file',
      "Plans, git's files and Claude Code's settings are not for teammates to write. Ask the lead.",
    );
  }
  if (caller.kind === 'outsider' && place.linked) return PASS;
  if (caller.kind !== 'outsider' && caller.hold) {
    return deny('run.paused', `${caller.hold} Writes are held: end your turn, and wait to be told that it goes on.`);
  }

  const { path } = place;
  const held =
    kind === 'file' ? [{ holder: holderOf(caller.run, path), witness: path }] : holdersBelow(caller.run, path);
  return strictest(
    held.map(({ holder, witness }) => {
      const verdict = judgeHolder(caller, holder, witness, context);
      const yieldsToIgnore = holder.kind === 'lane' || holder.kind === 'unowned';
      return verdict.verdict !== 'pass' && yieldsToIgnore && context.isIgnored(path, kind) ? PASS : verdict;
    }),
  );
}

function judgeHolder(
  caller: Extract<Caller, { run: Run }>,
  holder: Holder,
  path: string,
  { admitted }: WriteContext,
): Verdict {
  if (holder.kind === 'generated') return PASS;
  if (caller.kind === 'outsider') {
    const asks = holder.kind === 'contract' || (holder.kind === 'lane' && !admitted.has(holder.stream));
    return asks ? questionAbout(caller.run, holder, path) : PASS;
  }
  if (caller.kind === 'teammate' && caller.replaced) {
    return deny('ownership.no-lane', 'This run was resumed with a new team, which has its lanes now. End your turn.');
  }
  const name = caller.kind === 'lead' ? LEAD : caller.owner;
  if (name === undefined || writerOf(holder) !== name) return objectionTo(caller.run, name, holder, path);
  return caller.kind === 'teammate' ? judgeApproach(caller.run, holder) : PASS;
}

function judgeApproach(run: Run, holder: Holder): Verdict {
  const name = streamOfHolder(holder);
  const stream = run.plan.streams.find((each) => each.name === name);
  if (!stream?.planFirst) return PASS;
  const state = progressOf(run, stream.name).approach?.state;
  if (state === 'accepted') return PASS;
  const next =
    state === 'stated'
      ? 'The lead has not accepted your approach yet: end your turn, and wait to be told.'
      : 'State your files, changes, tests and risks with the state_approach tool, and wait for the lead to accept them.';
  return deny('stream.plan-first', `"${stream.name}" is to be planned before it is written. ${next}`);
}
