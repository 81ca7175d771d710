import { describe, expect, test } from 'vitest';
import { laneOf } from '../../../src/core/dispatch/fan-out/lanes';
import { fillText, shellInputs, toShell } from '../../../src/core/dispatch/fan-out/placeholders';
import { isAllowed } from '../../../src/core/dispatch/worker';
import { emptyFiles, read, WORKER } from './plans';

const FILES = { 'legacy/a.py': '', 'legacy/b.py': '', 'legacy/sub/a.py': '', 'legacy/notes.md': '', 'new/c.py': '' };
const WORK = 'Brief: Port {files}.\nUnit check: compile {files}';
const EACH = `Each: legacy/**/*.py\n${WORK}`;

const planOf = (body, files = {}, more = {}) => read(`${body}\n\n${WORKER}`, { ...FILES, ...files }, more);
const unitsOf = (body, files = {}) => planOf(body, files).plan.units.map((unit) => unit.files);
const codesOf = (body, files = {}, more = {}) => planOf(body, files, more).problems.map(({ code }) => code);

describe('units', () => {
  test('a pattern gives one unit a file, with safe defaults', () => {
    const { plan, problems } = planOf(EACH);
    expect(problems).toEqual([]);
    expect(plan).toMatchObject({ pilot: 3, atOnce: 4, attempts: 1, branch: 'fan-out/python-3' });
    expect(plan.units.map(({ name }) => name)).toEqual(['legacy/a.py', 'legacy/b.py', 'legacy/sub/a.py']);
  });

  test('batches, exceptions and the example', () => {
    expect(unitsOf(`${EACH}\nBatch: 2`)).toEqual([['legacy/a.py', 'legacy/b.py'], ['legacy/sub/a.py']]);
    expect(unitsOf(`${EACH}\nExcept: legacy/sub/\nExample: legacy/a.py`)).toEqual([['legacy/b.py']]);
  });

  test('a list file as people save it', () => {
    const list = { 'todo.txt': '# first\r\n./legacy/b.py\r\n\r\n  legacy\\a.py \r\nnew/\r\n' };
    expect(unitsOf(`List: todo.txt\n${WORK}`, list)).toEqual([['legacy/b.py'], ['legacy/a.py'], ['new']]);
  });

  test('sections, with their own briefs and checks', () => {
    const { plan, problems } = planOf(
      '### Unit: old\nFiles: legacy/\nExcept: legacy/sub/\nBrief: Port.\nCheck: true\n### Unit: new\nFiles: new/d.py\nWrite it.\nCheck: true',
    );
    expect(problems).toEqual([]);
    expect(plan.units).toMatchObject([
      { files: ['legacy/a.py', 'legacy/b.py', 'legacy/notes.md'] },
      { files: ['new/d.py'], brief: 'Write it.' },
    ]);
    expect(['legacy/z.py', 'legacy/sub/a.py'].map(laneOf(plan.units[0], false))).toEqual([true, false]);
  });

  test('a name with wildcards in it owns only itself and its companions', () => {
    const [unit] = planOf(`Each: odd/*\nAlso: {dir}/{name}.ts\n${WORK}`, { 'odd/*.js': '' }).plan.units;
    expect(['odd/*.js', 'odd/*.ts', 'odd/a.js'].map(laneOf(unit, false))).toEqual([true, true, false]);
  });

  test.each([
    ['companions', `${EACH}\nAlso: test/{name}.py`, {}, 'test/a.py'],
    ['a file listed twice', `List: l\n${WORK}`, { l: 'new/c.py\nlegacy/a.py\n./new/c.py' }, 'new/c.py'],
    ['a file in a listed folder', `List: l\n${WORK}`, { l: 'legacy/sub/a.py\nlegacy' }, 'legacy/sub/a.py'],
    ['sections', `${WORK}\n### Unit: a\nFiles: x/*.py\n### Unit: b\nFiles: x/main.*`, {}, 'x/main.py'],
  ])('overlap through %s is refused with a path', (_, body, files, witness) => {
    expect(planOf(body, files).problems).toMatchObject([{ code: 'overlap', severity: 'error', witness }]);
  });

  test('the limit counts units, not files', () => {
    const body = `Each: legacy/*.py\n${WORK}`;
    expect(codesOf(body, emptyFiles(9_998))).toEqual([]);
    expect(codesOf(body, emptyFiles(9_999))).toEqual(['limit']);
    expect(codesOf(`${body}\nBatch: 2`, emptyFiles(9_999))).toEqual([]);
  });
});

test.each([
  ['Each: legacy/*.py\nBrief: Port {files}.', 'no-check'],
  ['Each: legacy/*.py\nBrief: Port {files}.\nCheck: make', 'no-unit-check'],
  ['Each: legacy/*.py\nUnit check: true', 'missing-field'],
  [WORK, 'no-units'],
  [`Each: *.py\n${WORK}`, 'no-units'],
  [`${EACH}\nAt once: 21`, 'bad-value'],
  [`${EACH}\nPilot: some`, 'bad-value'],
  [`${EACH}\nTimeout: 500ms`, 'bad-value'],
  [`${EACH}\nBranch: --force`, 'bad-value'],
  [`${EACH}\nReviewer: nobody`, 'bad-value'],
  [`${EACH}\nPilto: 0`, 'unknown-field'],
  [`${EACH}\nExample: missing.py`, 'no-example'],
  [`${EACH}\nAlso: test/*.py`, 'bad-path'],
  [`${EACH}\nCheck: test {files}`, 'placeholder'],
  ['Each: legacy/*.py\nBatch: 2\nBrief: Port {file}.\nUnit check: true', 'placeholder'],
  [`Each: legacy/*.py\nBrief: Port {file}.\nUnit check: sh -c "cat {files}"`, 'placeholder'],
  [`${EACH}\nList: missing.txt`, 'bad-list'],
  [`${EACH}\n### Unit: a\nFiles: new/`, 'stray-field'],
  [`${EACH}\n### Worker: x\nTool: acp`, 'missing-field'],
  [`${EACH}\n### Worker: x\nTool: robot`, 'bad-value'],
  [`${EACH}\n### Worker: W\nTool: claude`, 'repeated-worker'],
])('%j has the problem %s', (body, code) => expect(codesOf(body)).toEqual([code]));

test('the person hears of changes that workers will not see', () => {
  expect(codesOf(EACH, {}, { uncommitted: ['legacy/fresh.py'] })).toEqual(['uncommitted']);
  expect(codesOf(EACH, {}, { uncommitted: ['new/c.py'] })).toEqual([]);
});

test('approval shows every command', () => {
  const { plan, summary } = planOf(
    `${EACH}\nSetup: npm ci\nCheck: make\n### Worker: c\nTool: acp\nCommand: codex-acp\nAllow: npm test, tsc\nTimeout: 5 minutes`,
  );
  expect(plan.workers[0]).toMatchObject({ vendor: 'OpenAI', allow: ['npm test', 'tsc'], timeoutMs: 300_000 });
  expect(summary.commands.map(({ command }) => command)).toEqual([
    'npm ci',
    'compile {files}',
    'make',
    'codex-acp',
    'npm test …',
    'tsc …',
    'port',
  ]);
});

describe('placeholders', () => {
  test.each([
    ['cat {files}', 'cat "$@"'],
    ['cat "{files}"', 'cat "$@"'],
    ["cat '{file}'", `cat ''"\${1}"''`],
    ['cat {dir}/{name}.ts', 'cat "${TEAMLANE_DIR}"/"${TEAMLANE_NAME}".ts'],
    ['test "$(cat {files})" = x', 'test "$(cat "$@")" = x'],
    ['! grep -q "from {name}" {files}', '! grep -q "from ${TEAMLANE_NAME}" "$@"'],
    [`sh -c 'cat "$@"' sh {files}`, `sh -c 'cat "$@"' sh "$@"`],
    ['echo \\" ${name} {files}', 'echo \\" ${name} "$@"'],
  ])('%s', (template, command) => expect(toShell(template)).toEqual({ command, safe: true }));

  test.each([`bash -c 'cat {file}'`, `node -e "require('./{file}')"`, 'echo; eval "cat {files}"'])(
    '%s is not safe',
    (template) => expect(toShell(template).safe).toBe(false),
  );

  test('a name is neither an option nor a placeholder', () => {
    expect(shellInputs(['-rf']).args).toEqual(['./-rf']);
    expect(fillText('{files} {name}', ['$&{name}.py'])).toBe('$&{name}.py $&{name}');
  });
});

test.each([
  ['npm test', true],
  ['npm test -- a 2>&1', true],
  ['npm testing', false],
  ['npm test && rm a', false],
  ['npm test $(rm a)', false],
  ['npm test\nrm a', false],
])('"Allow: npm test" and %j', (command, allowed) => expect(isAllowed(command, ['npm test'])).toBe(allowed));

describe('nothing is dropped in silence', () => {
  test.each(['Units: legacy/a.py, new/c.py', 'Files:\n- legacy/a.py\n- new/c.py', 'Glob: {legacy/a,new/c}.py'])(
    '%j names units',
    (field) => expect(unitsOf(`${field}\n${WORK}`)).toEqual([['legacy/a.py'], ['new/c.py']]),
  );

  test('other spellings of fields', () => {
    const { plan } = planOf(`${EACH}\nKnown-good example: new/c.py\nConcurrency: 2\nResult branch: out`);
    expect(plan).toMatchObject({ example: ['new/c.py'], atOnce: 2, branch: 'out' });
  });

  test('an entry that matches no file', () => {
    expect(codesOf(`Each: legacy/a.py, legacy/z.py, old/*.py\n${WORK}`)).toEqual(['no-such-file', 'no-such-file']);
    expect(codesOf(`Each: legacy/*.py, new/c.py\nExcept: new/\n${WORK}`)).toEqual([]);
  });

  test("a worker's setup joins the plan's, and the plan's other fields are refused there", () => {
    const below = (field, above = '') => read(`${EACH}\n${above}\n\n${WORKER}\n${field}`, FILES);
    expect(below('Setup: npm ci').plan.setup).toBe('npm ci');
    expect(below('Setup: npm ci', 'Setup: make').plan.setup).toBe("sh -c make && sh -c 'npm ci'");
    expect(below('Check: npm test').problems).toMatchObject([{ code: 'stray-field', severity: 'error' }]);
    expect(below('Timeout: 5s').problems).toEqual([]);
  });
});
