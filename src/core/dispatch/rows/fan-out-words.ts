import { tokensText } from '../../board/row';
import { count, firstLine, thousands } from '../../words';
import { workersDown } from '../fan-out/rules';
import type { FanOutState } from '../fan-out/state';
import { progressOf, type AttemptView } from '../fan-out/view';

export function tally({ counts: { accepted, failed, choosing } }: FanOutState): string {
  return `${thousands(accepted)} accepted, ${thousands(failed)} failed${choosing > 0 ? `, ${thousands(choosing)} to pick` : ''}`;
}

export function pilotResult(run: FanOutState): string {
  const { done, total } = progressOf(run);
  const tokens = tokensText(Math.round(((run.tokens ?? 0) / done) * total));
  return `${tally(run)}. ${tokens ? `About ${tokens} for all ${thousands(total)}` : 'No worker reported its tokens'}`;
}

/** What each worker that cannot start said last. Empty if all can. */
export function whyDown(run: FanOutState): string {
  return workersDown(run)
    .map(({ name }) => `${name}: ${firstLine(run.unheard.get(name)?.at(-1)?.message ?? '')}`)
    .join(' ');
}

export function attemptFacts({ outcome, chosen, changed, tokens = 0, retried }: AttemptView): string[] {
  const facts = [
    chosen ? 'accepted' : outcome,
    tokensText(tokens),
    count(changed.length, 'file'),
    retried && 'retried',
  ];
  return facts.filter((fact) => typeof fact === 'string');
}
