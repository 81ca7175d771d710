import { applyRebalance, planRebalance, reassignStream } from '../../actions/steer/rebalance';
import { shutDown } from '../../actions/steer/shutdown';
import { BadInput } from '../../core/errors';
import { ownersOf } from '../../core/run/streams';
import { describeRebalance } from '../../core/steer/rebalance';
import { describeRemaining } from '../../core/steer/shutdown';
import type { AskOptions } from '../commands/steer';
import { confirm } from '../confirm';
import { storeForPerson } from '../here';
import { answer, print, report, tell, type JsonOption } from '../output';

export async function rebalance(options: AskOptions & { assign?: string }): Promise<void> {
  const store = storeForPerson('rebalance a team');
  const proposal = planRebalance(store, options.assign);
  const needed = proposal.moves.length + proposal.unblocks.length > 0;
  (options.json ? tell : print)(describeRebalance(proposal));
  const applied = needed && (options.yes || (await confirm('Go ahead?')));
  if (applied) await applyRebalance(store, proposal);
  const outcome = applied ? 'Done. Those concerned have been told.' : 'Nothing was moved.';
  report(options, { ...proposal, applied }, () => (needed ? outcome : ''));
  answer(applied || !needed);
}

export async function reassign(reference: string, owner: string): Promise<void> {
  const store = storeForPerson('reassign a stream');
  const known = ownersOf(store.requireRun().plan);
  const { stream, from, to } = await reassignStream(store, reference, owner);
  const note = known.includes(to) ? '' : ` ${to} is new to the plan, and the lead is to spawn it.`;
  print(`"${stream}" and its files went from ${from} to ${to}.${note}`);
}

export async function shutdown(options: JsonOption & { wait: string }): Promise<void> {
  const store = storeForPerson('shut a team down');
  if (!/^\d{1,5}$/.test(options.wait)) throw new BadInput('usage', '--wait takes a whole number of seconds.');
  const remaining = await shutDown(store, {
    until: AbortSignal.timeout(1000 * Number(options.wait)),
    onProgress: tell,
  });
  report(options, { remaining }, () => describeRemaining(remaining));
  if (!options.json && remaining.some(({ declined }) => declined === undefined))
    tell(`Stopped waiting after ${options.wait} s. The request stands, and "teamlane status" shows who is left.`);
  answer(remaining.length === 0);
}
