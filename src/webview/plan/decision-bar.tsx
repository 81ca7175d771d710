// The foot of the panel, which never scrolls away. Nothing in it takes the keyboard by itself.
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { commentedStreams, joinComments, PLAN_COMMENT } from '../../core/panel/comments';
import type { PlanRequest, ShownPlan } from '../../core/panel/plan-view';
import type { Drafts } from '../../core/panel/protocol';
import { hasErrors } from '../../core/problem';
import { isInquiry } from '../../core/review/is-inquiry';
import { count, listOf } from '../../core/words';
import { setDraft, useAsker, type Asker } from '../common/host';
import { Alert, Button } from '../common/parts';
import { CHANGE_ID, ERRORS_ID } from './notices';
import { goTo } from './section';

interface BarProps {
  readonly plan: ShownPlan;
  readonly drafts: Drafts;
}

type Asking = Pick<Asker<PlanRequest>, 'ask'>;

const COMMENT_ID = 'comment';
/** Approve is disabled for this long after it appears, so that a click meant for what was there before cannot land on it. */
const ARMING_MS = 500;

export function DecisionBar({ plan, drafts }: BarProps): VNode {
  const asker = useAsker<PlanRequest>();
  // A refusal is about the plan as it stood, and goes when that changes.
  const stand = [plan.digest, plan.unsaved, plan.change?.unread].join();
  const [refusedAt, setRefusedAt] = useState(stand);
  const ask = async (request: PlanRequest): Promise<boolean> => (setRefusedAt(stand), asker.ask(request));
  const decided = !plan.proposed && (plan.standing === 'approved' || plan.declined !== undefined);
  return (
    <footer aria-label="Decision" aria-busy={asker.busy}>
      <div class="sheet">
        <Alert text={refusedAt === stand || plan.change?.unread ? asker.error : undefined} />
        {!decided && (plan.proposed || drafts[PLAN_COMMENT]) && (
          <textarea
            id={COMMENT_ID}
            rows={1}
            placeholder="Comment for the lead"
            aria-label="Comment for the lead"
            value={drafts[PLAN_COMMENT] ?? ''}
            onInput={({ currentTarget }) => setDraft(PLAN_COMMENT, currentTarget.value)}
          />
        )}
        <div class="decision">
          <p role="status">{decided ? outcomeOf(plan) : <Consequence plan={plan} drafts={drafts} />}</p>
          <div class="buttons">
            {plan.undoable && (
              <Button look="link" icon="discard" onClick={() => ask({ kind: 'undo', digest: plan.digest })}>
                Undo edit
              </Button>
            )}
            {plan.standing === 'amendment' && !plan.proposed && (
              <Button onClick={() => ask({ kind: 'restore', digest: plan.digest })}>Restore approved text</Button>
            )}
            {decided ? (
              <NextSteps plan={plan} ask={ask} />
            ) : (
              <Choices key={plan.standing} plan={plan} drafts={drafts} ask={ask} />
            )}
          </div>
        </div>
      </div>
    </footer>
  );
}

function Choices({ plan, drafts, ask }: BarProps & Asking): VNode {
  const { digest, standing, proposed, problems, unsaved } = plan;
  const displace = standing === 'displaces';
  const [armed, setArmed] = useState(false);
  useEffect(() => void setTimeout(() => setArmed(true), ARMING_MS), []);

  async function approve(): Promise<void> {
    if (!(await ask({ kind: 'approve', digest, displace }))) goTo(CHANGE_ID);
  }
  function requestChanges(): unknown {
    if (joinComments(drafts) !== '') return ask({ kind: 'decline', outcome: 'changes-requested' });
    const box = document.getElementById(COMMENT_ID);
    box?.setAttribute('placeholder', 'Say what should change, then press Request changes');
    return box?.focus();
  }
  return (
    <>
      {proposed && <Button onClick={() => ask({ kind: 'decline', outcome: 'rejected' })}>Reject</Button>}
      {proposed && <Button onClick={requestChanges}>Request changes</Button>}
      <Button look="primary" icon="check" disabled={!armed || hasErrors(problems) || unsaved} onClick={approve}>
        {displace ? 'End that run and approve' : 'Approve'}
      </Button>
    </>
  );
}

function NextSteps({ plan, ask }: Pick<BarProps, 'plan'> & Asking): VNode {
  const isFeature = plan.kind === 'feature';
  return (
    <>
      {plan.declined && <Button onClick={() => ask({ kind: 'acknowledge', digest: plan.digest })}>Decide again</Button>}
      {plan.startable && (
        <Button look="primary" icon="play" onClick={() => ask({ kind: 'start' })}>
          {isFeature || isInquiry(plan) ? 'Start Team' : 'Run Plan'}
        </Button>
      )}
      {isFeature && !plan.declined && !plan.startable && (
        <Button icon="history" onClick={() => ask({ kind: 'timeline' })}>
          Show Timeline
        </Button>
      )}
    </>
  );
}

/** What Approve would do, or what stands in its way. */
function Consequence({ plan, drafts }: BarProps): VNode {
  const { feature, summary, standing, displaced } = plan;
  if (hasErrors(plan.problems)) {
    return (
      <Button look="link" icon="error" onClick={() => goTo(ERRORS_ID)}>
        A plan with errors cannot be approved
      </Button>
    );
  }
  if (plan.unsaved) return <>Save the file first: only the saved text can be approved.</>;
  if (plan.change?.unread) return <>Read the change above first.</>;
  const effects =
    standing === 'amendment'
      ? ['switches the guard at once', 'tells the teammates concerned']
      : [
          displaced !== undefined && `ends “${displaced}”`,
          feature?.branch !== undefined && `switches to ${feature.branch}`,
          feature && `lets ${count(feature.marks.length, 'teammate')} write`,
          `allows ${count(new Set(summary.commands.map(({ command }) => command)).size, 'command')}`,
        ].filter((effect) => typeof effect === 'string');
  const commented = plan.proposed ? commentedStreams(drafts) : [];
  return (
    <>
      Approving {listOf(effects)}.
      {commented.length > 0 && ` Your comments on ${listOf(commented, 3)} go with your answer.`}
    </>
  );
}

function outcomeOf({ kind, declined, running, startable }: ShownPlan): string {
  if (declined === 'rejected') return 'You rejected this plan, and the lead was told.';
  if (declined) return 'The lead has your comments. Its revision will appear here.';
  if (running) return 'Approved, and running.';
  if (startable) return 'Approved, and ready to start.';
  return kind === 'fan-out' ? 'Approved. It waits for your decision, under Needs you.' : 'Approved, and in force.';
}
