// Help, colour, progress and pipes, as a shell shows them.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { shellQuote } from '../../src/core/words';
import { approvedFanOut, PLAN as FAN_OUT } from '../support/fan-out';
import { scratchRepository, TEAMLANE, type ScratchRepository } from '../support/repository';
import { PLAN, PLAN_PATH, SHOP } from '../support/team';

const COLOUR = /\x1b\[\d+m/; // eslint-disable-line no-control-regex
const planned = () => scratchRepository({ ...SHOP, [PLAN_PATH]: PLAN });
const shop = planned();
shop.teamlane('approve', '--yes');

test('every command describes itself, its arguments and its options, in 80 columns', () => {
  const seen: string[] = [];
  const visit = (...words: string[]) => {
    const { status, stdout, stderr } = shop.teamlane(...words, '--help');
    const name = ['teamlane', ...words].join(' ');
    seen.push(name);
    expect({ status, stderr }, name).toEqual({ status: 0, stderr: '' });
    const [usage, description, ...sections] = stdout.split('\n\n');
    expect(usage).toContain(`Usage: ${name}`);
    expect(description, name).toMatch(/^\S+ \S+ \S/);
    expect(stdout.split('\n').filter((line) => line.length > 80 && !line.startsWith('Example'))).toEqual([]);

    const entriesIn = (heading: RegExp) =>
      sections.filter((each) => heading.test(each)).flatMap((each) => each.match(/^ {2}\S.*/gm) ?? []);
    for (const entry of entriesIn(/^(Arguments|Options):/)) expect(entry, name).toMatch(/\S {2,}\w/);
    if (/ [<[(](?!options|command)/.test(usage)) expect(entriesIn(/^Arguments:/), name).not.toEqual([]);
    for (const entry of entriesIn(/^(?!Arguments|Options|Example|To begin).*:\n {2}\w/)) {
      const [inner] = /[\w-]+/.exec(entry)!;
      if (inner !== 'help') visit(...words, inner);
    }
  };
  visit();
  expect(seen).toEqual(expect.arrayContaining(['teamlane who', 'teamlane doctor', 'teamlane backlog merge']));
});

test('a mistyped command is answered with the one that was meant', () => {
  expect(shop.teamlane('doctr')).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('doctor?') });
});

// The options of `script` differ elsewhere.
describe.runIf(process.platform === 'linux')('in a terminal', () => {
  function shown({ root, env }: ScratchRepository, line: string, more = {}, input = '') {
    const command = `${shellQuote(process.execPath)} ${shellQuote(TEAMLANE)} ${line}`;
    const options = { cwd: root, env: { ...env, TERM: 'xterm', ...more }, input, encoding: 'utf8' } as const;
    return spawnSync('script', ['-qec', command, '/dev/null'], options).stdout;
  }

  test.each(['status', 'can web README.md', 'check missing.team.md'])(
    '%s is coloured, unless that is unwanted',
    (line) => {
      const coloured = shown(shop, line);
      expect(coloured).toMatch(COLOUR);
      const plain = coloured.replace(new RegExp(COLOUR, 'g'), '');
      expect(shown(shop, line, { NO_COLOR: '1' })).toBe(plain);
      expect(shown(shop, line, { TERM: 'dumb' })).toBe(plain);
      expect(shown(shop, `${line} 2>&1 | cat`)).toBe(plain);
    },
  );

  test('progress is redrawn in place, and in a pipe is plain lines', () => {
    const redrawn = shown(approvedFanOut(), `run ${FAN_OUT} < /dev/null`, { NO_COLOR: '1' });
    expect(redrawn).toMatch(/\r.\[K█+ 3\/3/);
    expect(redrawn).not.toMatch(COLOUR);
    const logged = shown(approvedFanOut(), `run ${FAN_OUT} 2>&1 | cat`);
    expect(logged).toMatch(/^█+ 3\/3/m);
    expect(logged).not.toContain('\x1b');
  });

  test('after a pilot, the question is asked', () => {
    const asked = shown(approvedFanOut({ fields: { Pilot: 1 } }), 'run', {}, 'n\n');
    expect(asked).toContain('The pilot is done, with 2 units left. Go on? [y/N]');
    const failed = shown(approvedFanOut({ fields: { Pilot: 1 }, script: 'exit 9' }), 'run || true', {}, 'n\n');
    expect(failed).toContain('--retry');
    expect(failed).not.toContain('Go on?');
  });
});

describe('a closed pipe', () => {
  /** Runs the command with nobody reading these outputs, and with an input that never ends. */
  async function unread({ root, env }: ScratchRepository, line: string, ...closed: ('stdout' | 'stderr')[]) {
    // It starts only once they are closed.
    const gate = ['-c', 'read go; exec "$@"', 'sh', process.execPath, TEAMLANE, ...line.split(' ')];
    const child = spawn('sh', gate, { cwd: root, env });
    await Promise.all(closed.map((name) => once(child[name].destroy(), 'close')));
    child.stdin.on('error', () => {}).write('go\nREADME.md\n');
    const [stderr, [status]] = await Promise.all([
      closed.includes('stderr') ? '' : text(child.stderr),
      once(child, 'exit'),
    ]);
    return { status, stderr };
  }

  test.each([
    ['--help', 0],
    ['status --json', 0],
    ['status --watch', 0],
    ['who --stdin', 0],
    ['history show', 0],
    [`can web README.md --plan ${PLAN_PATH}`, 1],
  ])('is quiet for %s, which ends with its own status', async (line, status) => {
    expect(await unread(shop, line, 'stdout')).toEqual({ status, stderr: '' });
  });

  test('does not cut a decision or a fan-out short', async () => {
    const [other, fanOut] = [planned(), approvedFanOut()];
    expect((await unread(other, 'approve --yes', 'stdout', 'stderr')).status).toBe(0);
    expect(other.teamlane('status', '--json').json().run.state).toBe('approved');
    expect((await unread(fanOut, `run ${FAN_OUT}`, 'stdout', 'stderr')).status).toBe(0);
    expect(fanOut.merged()).toHaveLength(3);
  });
});

test('a long result reaches a slow reader whole, also through a pipe that does not block', () => {
  const paths = Array.from({ length: 20_000 }, (_, n) => `src/web/${n}.js`);
  // Opening Node's stream on a pipe makes it so.
  const node = `"$0" --import 'data:text/javascript,process.stdout' "$1" who --stdin --json | (sleep 0.5; cat)`;
  const options = { cwd: shop.root, env: shop.env, input: paths.join('\n'), maxBuffer: Infinity };
  const { stdout } = spawnSync('sh', ['-c', node, process.execPath, TEAMLANE], options);
  expect(JSON.parse(String(stdout)).paths).toEqual(paths.map((path) => ({ path, owners: ['web'] })));
});
