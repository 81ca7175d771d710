import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { scratchFolder, scratchRepository } from '../support/repository';

const TABLE = '| Owner | Files |\n|---|---|\n| ann | src/ |\n| bob | src/ui/ |\n| cy | the database |\n';

describe('import', () => {
  const repository = scratchRepository({ 'owners.md': TABLE, 'prose.md': 'Make it faster.\n' });

  test('prints a plan that who and check read, and what it could not place', () => {
    const { status, stdout, stderr } = repository.teamlane('import', 'owners.md');
    expect([status, stderr]).toEqual([0, 'owners.md:5: not placed, it names no path: | cy | the database |\n']);
    repository.write({ 'p.team.md': stdout });
    expect(repository.teamlane('who', '--plan', 'p.team.md', 'src/a.ts', 'b.ts').stdout).toBe(
      'src/a.ts\tann\nb.ts\t\n',
    );
    const { problems } = repository.teamlane('check', 'p.team.md', '--json').json();
    expect(problems.filter(({ severity }) => severity === 'error')).toMatchObject([{ code: 'overlap' }]);
  });

  test('reads standard input, outside a repository too', () => {
    const result = repository.run(['import', '-', '--json'], { input: TABLE, cwd: scratchFolder() }).json();
    expect(result).toMatchObject({ ok: true, plan: expect.stringContaining('Owner: bob'), unplaced: [{ line: 5 }] });
  });

  test('says in one line which words it did not understand', () => {
    const input = 'Owner,Files,Status\nann,src/,cancelled\nbob,docs/,paused\n';
    const { status, stdout, stderr } = repository.run(['import', '-'], { input });
    expect([status, stdout]).toEqual([0, expect.stringContaining('> Status: cancelled')]);
    expect(stderr).toMatch(/^stdin: Words on lines 2 and 3 were not understood.*quoted in its stream\.\n$/);
  });

  test('points free prose to the lead', () => {
    expect(repository.teamlane('import', 'prose.md')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('/teamlane:import'),
    });
  });

  test('names the cause when it cannot read', () => {
    expect(repository.teamlane('import', 'gone.md')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('no such file'),
    });
    expect(repository.run(['import', '-'], { input: 'a\n'.repeat(525_000) })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('1 MB'),
    });
  });
});

describe('new', () => {
  const shop = () =>
    scratchRepository({ 'package.json': '{"scripts":{"test":"node --test"}}', 'cart/a.js': '', 'login/a.js': '' });

  test('saves a plan that passes the check, and never over another', () => {
    const repository = shop();
    repository.write({ '.teamlane/gift-cards.team.md': 'mine' });
    expect(repository.teamlane('new', 'Gift', 'cards', '--size', '2').stdout).toBe('.teamlane/gift-cards-2.team.md\n');
    expect(repository.read('.teamlane/gift-cards.team.md')).toBe('mine');
    expect(repository.teamlane('check', '.teamlane/gift-cards-2.team.md', '--json').json().ok).toBe(true);
  });

  test('prints instead on request, and says when the team is smaller', () => {
    const repository = shop();
    const { stdout, stderr } = repository.teamlane('new', '--stdout', '--by', 'directory');
    expect(stdout).toContain('Check: npm test');
    expect(stderr).toContain('only 2 streams');
    expect(existsSync(repository.path('.teamlane'))).toBe(false);
  });

  test.each([
    ['--size', 'many'],
    ['--size', '0'],
    ['--by', 'colour'],
  ])('refuses %s %s', (...args) => {
    expect(shop().teamlane('new', ...args).status).toBe(2);
  });
});
