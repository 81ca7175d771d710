// Real agent programs as workers. Only their models are scripted.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { runWorker } from '../../src/io/workers/run-worker';
import { startEnvironment } from '../support/claude';
import { call, say } from '../support/model';
import { scratchFolder, scratchRepository } from '../support/repository';
import { startRateLimit, startVendor, TOKENS_PER_ANSWER } from '../support/vendors';

vi.setConfig({ testTimeout: 300_000 });

const FILES = { 'allowed.js': `require('fs').writeFileSync('allowed.txt', '')` };
const OTHER_COMMAND = `node -e "require('fs').writeFileSync('other.txt', '')"`;

/** Nothing of this process's environment reaches the worker. */
function work(worker, env, cwd, more = {}) {
  const nothing = Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined]));
  return runWorker({
    worker: { name: 'w', allow: ['node allowed.js'], ...worker },
    prompt: 'Port it.',
    cwd,
    env: { ...nothing, ...env },
    ...more,
  });
}

describe('Claude Code', () => {
  async function claude(script, more = {}) {
    const { root } = scratchRepository(FILES);
    const environment = await startEnvironment({ scripts: { w: script(root) }, identify: () => 'w' });
    onTestFinished(environment.stop);
    const outcome = await work({ tool: 'claude', command: 'claude', model: 'sonnet' }, environment.env, root, more);
    return { outcome, agent: environment.agent('w'), has: (path) => existsSync(join(root, path)) };
  }

  test('edits its worktree and runs what is allowed, and is denied the rest without a wait', async () => {
    const outside = join(scratchFolder(), 'outside.txt');
    const onStarted = vi.fn();
    const { outcome, agent, has } = await claude(
      (root) => [
        call('Write', { file_path: join(root, 'a.txt'), content: 'a' }),
        call('Write', { file_path: outside, content: 'a' }),
        call('Bash', { command: 'node allowed.js --fast' }),
        call('Bash', { command: OTHER_COMMAND }),
        say('Ported.'),
      ],
      { onStarted },
    );
    expect(outcome).toEqual({ outcome: 'finished', message: 'Ported.', tokens: 5 * 550 });
    expect([has('a.txt'), has('allowed.txt'), has('other.txt'), existsSync(outside)]).toEqual([
      true,
      true,
      false,
      false,
    ]);
    expect(agent.requests[0].body.model).toContain('sonnet');
    expect(onStarted).toHaveBeenCalledOnce();
  });

  test('cannot write when read-only', async () => {
    const { outcome, has } = await claude(
      (root) => [
        call('Write', { file_path: join(root, 'a.txt'), content: 'a' }),
        call('Bash', { command: 'touch b.txt' }),
      ],
      { readOnly: true },
    );
    expect([outcome.outcome, has('a.txt'), has('b.txt')]).toEqual(['finished', false, false]);
  });

  test.each([
    ['Your credit balance is too low to access the Anthropic API.', 'quota-spent'],
    ['You have reached your specified API usage limits.', 'quota-spent'],
    ['Something else is wrong.', 'failed'],
  ])('the API error "%s" is %s', async (error, expected) => {
    const { outcome } = await claude(() => Array(50).fill(() => Promise.reject(error)));
    expect(outcome.outcome).toBe(expected);
  });

  test('has not begun when it is not signed in', async () => {
    const environment = await startEnvironment({});
    onTestFinished(environment.stop);
    const env = { ...environment.env, ANTHROPIC_API_KEY: undefined, ANTHROPIC_AUTH_TOKEN: undefined };
    const outcome = await work({ tool: 'claude', command: 'claude' }, env, environment.cwd);
    expect(outcome).toMatchObject({ outcome: 'failed', unheard: true, message: expect.stringMatching(/log ?in/i) });
  });

  test.each([
    ['that lasts an hour', { 'retry-after': '3600' }, {}],
    ['that outlasts its retries', {}, { CLAUDE_CODE_MAX_RETRIES: '1' }],
  ])('a rate limit %s is a spent quota', async (_, headers, env) => {
    const limited = await startRateLimit(headers);
    onTestFinished(limited.stop);
    const environment = await startEnvironment({ env: { ANTHROPIC_BASE_URL: limited.url, ...env } });
    onTestFinished(environment.stop);
    const onStarted = vi.fn();
    const outcome = await work({ tool: 'claude', command: 'claude' }, environment.env, environment.cwd, { onStarted });
    expect(outcome).toMatchObject({ outcome: 'quota-spent', message: expect.stringContaining('429') });
    expect(onStarted).not.toHaveBeenCalled();
  });
});

describe.each([
  ['gemini', 'gemini-2.5-flash'],
  ['codex', 'gpt-5.5'],
] as const)('%s over ACP', (name, model) => {
  async function agent(steps, more = {}) {
    const { root } = scratchRepository(FILES);
    const vendor = await startVendor(name, steps);
    onTestFinished(vendor.stop);
    const outcome = await work({ tool: 'acp', command: vendor.command, model }, vendor.env, root, more);
    return { outcome, requests: vendor.requests, has: (path) => existsSync(join(root, path)) };
  }

  test('edits its worktree, runs what is allowed, and reports its tokens', async () => {
    const onStarted = vi.fn();
    const steps = [
      { write: 'a.txt', content: 'a\n' },
      { run: 'node allowed.js' },
      { run: OTHER_COMMAND },
      { say: 'Ported.' },
    ];
    const { outcome, requests, has } = await agent(steps, { onStarted });
    expect(outcome).toEqual({ outcome: 'finished', message: 'Ported.', tokens: 4 * TOKENS_PER_ANSWER });
    expect([has('a.txt'), has('allowed.txt')]).toEqual([true, true]);
    // Codex runs commands in its own sandbox without asking.
    if (name === 'gemini') expect(has('other.txt')).toBe(false);
    expect(requests[0].url + requests[0].body).toContain(model);
    expect(onStarted).toHaveBeenCalledOnce();
  });

  test('cannot write when read-only', async () => {
    const { outcome, has } = await agent([{ write: 'a.txt', content: 'a\n' }, { say: 'Looked.' }], { readOnly: true });
    expect(outcome).toMatchObject({ outcome: 'finished', message: 'Looked.' });
    expect(has('a.txt')).toBe(false);
  });

  test.each(['quota', { status: 429 }])('reports %j as a spent quota', async (step) => {
    expect((await agent([step])).outcome).toMatchObject({
      outcome: 'quota-spent',
      message: expect.not.stringContaining('codexErrorInfo'),
    });
  });

  test('has not finished when the service fails it halfway', async () => {
    const { outcome } = await agent([{ write: 'a.txt', content: 'a\n' }, { status: 400 }]);
    expect(outcome).toMatchObject({ outcome: 'failed', message: expect.stringContaining('No.') });
    expect(outcome.unheard).toBeUndefined();
  });

  test.each([400, 401])('has not begun when the service refuses its first request with %i', async (status) => {
    expect((await agent([{ status }])).outcome).toMatchObject({ outcome: 'failed', unheard: true });
  });
});

test('a model that Codex does not have is named, with those that it has', async () => {
  const codex = await startVendor('codex', []);
  onTestFinished(codex.stop);
  const worker = { tool: 'acp', command: codex.command, model: 'gpt-none' };
  expect((await work(worker, codex.env, scratchRepository().root)).message).toMatch(/"Model: gpt-none".*gpt-5\.5/);
});
