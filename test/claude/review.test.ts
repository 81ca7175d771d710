// A review and a debugging under real Claude Code, with a scripted model.
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { requireInquiry } from '../../src/actions/review/inquiries';
import { sendToOwner } from '../../src/actions/review/triage';
import { requireRepository } from '../../src/io/git/repository';
import { Store } from '../../src/io/journal/store';
import { CART, confirmed, FAULTY_SHOP, finding, HYPOTHESES, refuted, ROUNDING, spawnsFor } from '../support/inquiry';
import { call } from '../support/model';
import { scratchRepository } from '../support/repository';
import { bash, spawn, startTeam, tool, type ShopTeam } from '../support/team';

describe.each(['in-process', 'tmux'] as const)('with %s teammates', (mode) => {
  let team: ShopTeam;
  let copy: string;

  beforeAll(async () => {
    team = await startTeam({ shop: scratchRepository(FAULTY_SHOP), mode, plan: null, command: ['teamlane', 'start'] });
  });
  afterAll(() => team?.stop());

  test('/teamlane:review starts reviewers with no plan', async () => {
    team.model.scripts.lead = [tool('start_review', { target: 'src/api' }), (lead) => spawnsFor(lead.calls[0].result)];
    await team.type('/teamlane:review src/api');
    await team.heard('lead', 'Lead a review. The person typed: src/api');
    await team.heard('architecture-reviewer', 'Review src/api (2 files) for architecture.');
    copy = /may differ: (.+)/.exec(team.agent('lead').calls[0].result)[1];
  });

  test('a reviewer reads the snapshot while the tree changes, and can write to neither', async () => {
    team.shop.write({ 'src/api/cart.js': '// rewritten\n' });
    const [read, grep, ...writes] = await team.act(
      'security-reviewer',
      call('Read', { file_path: `${copy}/src/api/cart.js` }),
      bash(`grep -rn select ${copy}`),
      bash('echo x > src/api/db.js'),
      bash(`echo x > ${copy}/src/api/db.js`),
    );
    expect(read.result).toContain('select * from carts');
    expect(grep.result).toContain('src/api/cart.js');
    expect(writes.map(({ isError }) => isError)).toEqual([true, true]);
  });

  test('an invented place is sent back, and silence is missing', async () => {
    const [invented, mended] = await team.act(
      'security-reviewer',
      tool('report_findings', { findings: [finding({ file: 'src/api/auth.js' }), finding({ line: 90 })] }),
      tool('report_findings', {
        findings: [finding({ file: `${copy}/src/api/cart.js`, line: '9', severity: 'HIGH' })],
      }),
    );
    expect(invented.result).toMatch(/findings\[0\].file: there is no file[^]*findings\[1\].line: .* only 9 lines/);
    expect(mended.result).toContain('Recorded 1 finding');
    await team.act('performance-reviewer', tool('report_findings', { findings: [] }));
    const [asLead, results] = await team.act('lead', tool('report_findings', { findings: [] }), tool('results'));
    expect(asLead.isError).toBe(true);
    expect(results.result).toContain('- security: 1 finding\n- performance: nothing found\n- architecture: missing');
  });

  test('the last report wakes the lead', async () => {
    const findings = [finding({ severity: 'low', title: 'SQL outside the data layer' })];
    await team.act('architecture-reviewer', tool('report_findings', { findings }));
    await team.heard('lead', 'All have reported on "src/api"');
    expect(team.teamlane('findings', '--json').json().findings).toMatchObject([
      { file: 'src/api/cart.js', line: 9, severity: 'high', dimensions: ['architecture', 'security'] },
    ]);
  });

  test('an investigator that misquotes is sent back, and its repro counts', async () => {
    team.shop.write({ 'src/api/cart.js': CART });
    const start = tool('start_debug', { symptom: 'Totals are a cent low', hypotheses: HYPOTHESES, debate: true });
    const [{ result: orders }] = await team.act('lead', start, (lead) => spawnsFor(lead.calls.at(-1).result));
    await team.heard('investigator-2', 'Prices arrive as text');
    const file = `${/repro in (\S+),/.exec(orders)[1]}/investigator-1.js`;
    const repro = { file, command: `node ${file}`, output: '28' };
    const [misquoted, ran, honest] = await team.act(
      'investigator-1',
      tool('report_hypothesis', confirmed({ supporting: [{ ...ROUNDING, quote: 'parseInt(item.price)' }] })),
      bash(`echo 'console.log(Math.floor(0.29 * 100))' > ${file} && node ${file}`),
      tool('report_hypothesis', confirmed({ repro })),
    );
    expect(misquoted.result).toContain('supporting[0].quote: src/api/cart.js:5 does not say "parseInt(item.price)"');
    expect(ran.result).toContain('28');
    expect(honest.result).toContain('Recorded as confirmed');
  });

  test('each challenges another, and the winner becomes a plan that the person approves', async () => {
    const challenge = tool('challenge_hypothesis', { holds: true, argument: 'I saw the same.' });
    await team.act('investigator-2', tool('report_hypothesis', { ...refuted(), verdict: 'Falsified' }), challenge);
    await team.heard('investigator-2', 'Challenge this report by investigator-1');
    await team.heard('investigator-1', 'Challenge this report by investigator-2');
    await team.act('investigator-1', challenge);
    await team.heard('lead', 'All have reported on "Totals are a cent low"');
    expect(team.teamlane('hypotheses', '--json').json()).toMatchObject({ outcome: 'root cause', awaited: [] });

    const proposing = team.act('lead', tool('results', { fix_plan: true }), (lead) =>
      tool('propose_plan', { plan: lead.calls.at(-1).result }),
    );
    await team.until('the proposal', () => team.board().needsYou.some(({ kind }) => kind === 'plan'));
    expect(team.teamlane('approve', '--yes').status).toBe(0);
    await proposing;
    await team.act('lead', spawn('fixer'));
    await team.heard('fixer', 'console.log(Math.floor(0.29 * 100))');
  });

  test("a finding goes to the owner of its file's lane", async () => {
    vi.stubEnv('CLAUDE_CONFIG_DIR', team.configDir);
    const store = new Store(requireRepository(team.shop.root));
    expect(await sendToOwner(store, requireInquiry(store, 'review'), 'src/api/cart.js:9')).toBe('fixer');
    await team.heard('fixer', 'SQL injection');
  });

  test('a proposed review waits for the person, beside the run that holds the work tree', async () => {
    const plan = '## Review: Pages\n\nFiles: src/web/\nDimensions: accessibility\n';
    const proposing = team.act('lead', tool('propose_plan', { plan }), (lead) => spawnsFor(lead.calls.at(-1).result));
    await team.until('the proposal', () => team.board().needsYou.some(({ kind }) => kind === 'plan'));
    expect(team.teamlane('approve', '--yes').status).toBe(0);
    await proposing;
    await team.heard('accessibility-reviewer', 'Review src/web (1 file)');
    const [reported] = await team.act('accessibility-reviewer', tool('report_findings', { findings: [] }));
    expect(reported.result).toContain('nothing found');
    expect(team.board().run?.state).toBe('live');
  });
});
