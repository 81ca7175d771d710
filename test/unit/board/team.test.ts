import { expect, test } from 'vitest';
import { memberRow } from '../../../src/core/board/member-row';
import { viewTeam } from '../../../src/core/board/team';
import { TEAM_LEDGER } from '../../../src/core/team/team';
import { activityOf } from '../panel/cart';

/** What the lead's row says, after it turned to these at these seconds. */
function leadSays(turns: Record<number, string>, { proposing = false, ...more }) {
  const team = { ...TEAM_LEDGER.initial(), home: { guarded: true } };
  const facts = {
    key: 't',
    team,
    leadAlive: true,
    roster: [],
    tasks: [],
    activity: activityOf({ lead: turns }),
    ...more,
  };
  return memberRow(viewTeam(facts, undefined, proposing).members[0], 't', undefined).description;
}

test.each([
  ['idle', { 1: 'idle' }, {}],
  ['waiting for your approval', { 1: 'idle' }, { proposing: true }],
  ['waiting for your approval', { 1: 'busy' }, { proposing: true }],
  ['gone', { 1: 'idle' }, { proposing: true, leadAlive: false }],
  ['asked permission: Bash', { 5: 'permission' }, {}],
  ['asked permission: Bash', { 5: 'permission' }, { proposing: true }],
  ['asked permission: Bash', { 5: 'permission' }, { unpromptedSince: 4000 }],
  ['working', { 5: 'permission' }, { unpromptedSince: 6000 }],
])('%s, after %j with %j', (expected, turns, facts) => expect(leadSays(turns, facts)).toBe(expected));
