import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { approvedFanOut, legacyFiles, PLAN, scriptWorker } from '../support/fan-out';
import { PROJECT, scratchFolder, scratchRepository, TEAMLANE } from '../support/repository';

const run = (repo, ...args) => repo.teamlane('run', PLAN, '--json', ...args);
const reasons = ({ units }) =>
  Object.fromEntries(units.flatMap(({ name, failure }) => (failure ? [[name, failure.reason]] : [])));

test("units land on one branch, and the person's work tree, index and branch stay as they were", async () => {
  const repo = approvedFanOut({
    fields: { Check: '! grep -r old legacy' },
    script: 'port; echo "$brief" >> "$file"; echo "Noticed: setup.py is stale"',
  });
  repo.write({ 'legacy/a.py': 'mine\n', 'staged.txt': '' });
  repo.git('add', 'staged.txt');
  const look = () => [
    repo.git('status', '--porcelain', '--branch'),
    repo.git('rev-parse', 'HEAD'),
    repo.read('legacy/a.py'),
  ];
  const before = look();

  const result = run(repo);
  const names = ['legacy/a.py', 'legacy/b.py', 'legacy/c.py'];
  expect(result.json()).toMatchObject({ accepted: names, failed: [], branch: 'ported', check: { outcome: 'passed' } });
  expect(result.json().noticed[0]).toEqual({ unit: 'legacy/a.py', text: 'setup.py is stale' });
  expect([result.status, repo.merged(), repo.leftovers(), look()]).toEqual([0, names, [], before]);
  expect(repo.git('show', 'ported:legacy/b.py')).toBe('new\nPort legacy/b.py to Python 3.');
  expect(repo.git('log', '--format=%an: %s', 'main..ported').split('\n').sort()).toEqual(
    names.map((name) => `Test: Python 3: ${name}`),
  );
  expect(repo.git('for-each-ref', 'refs/teamlane')).toBe('');

  expect(run(repo).json().accepted).toEqual(names);
  expect(repo.calls()).toHaveLength(3);
  await expect.poll(() => readdirSync(repo.env.TMPDIR), { timeout: 30_000 }).toEqual([]);
});

test('a file name is never code', () => {
  const names = [
    'a b',
    '$(touch $NOTES)',
    '`exit 1`',
    'x; exit 1',
    `it's "q"`,
    '*',
    '[id]',
    'new\nline',
    'café',
    'cafe\u0301 2',
    'a\\b',
    '{files}',
    ':x',
  ];
  const files = { ...legacyFiles(names), '-rf.py': 'old\n' };
  const repo = approvedFanOut({ files, fields: { Each: '**/*.py' } });
  expect(run(repo).json().failed).toEqual([]);
  expect(repo.merged().sort()).toEqual(Object.keys(files).sort());
});

test("line endings that were committed before .gitattributes are not taken for a worker's change", () => {
  const repo = approvedFanOut({ files: { ...legacyFiles('abc'), 'build.bat': 'a\r\n', 'notes.txt': 'a\r\n' } });
  repo.write({ '.git/info/attributes': '*.bat text eol=crlf\n*.txt text\n' });
  expect([run(repo).json().failed, repo.merged().length]).toEqual([[], 3]);
});

test('a file may become a folder, and a folder a file', () => {
  const repo = approvedFanOut({
    files: { 'list.txt': 'one\ntwo', one: 'old', 'two/a': 'old' },
    fields: { Each: '', List: 'list.txt', 'Unit check': 'grep -rq new {files}' },
    script: 'if [ -f "$file" ]; then rm one; mkdir one; file=one/b; else rm -r two; fi; port',
  });
  expect(run(repo).json().accepted).toEqual(['one', 'two']);
  expect(repo.git('ls-tree', '-r', '--name-only', 'ported').split('\n')).toEqual(['list.txt', 'one/b', 'two']);
});

test('batches may create, rename and delete within their lane', () => {
  const repo = approvedFanOut({
    fields: { Batch: 2, Also: 'modern/{name}.py3', 'Unit check': 'test -d modern' },
    script: 'mkdir modern; for f; do git mv "$f" "modern/$(basename "$f")3"; done; chmod +x modern/*',
  });
  expect(run(repo).json().accepted).toEqual(['legacy/a.py and 1 more', 'legacy/c.py']);
  expect(repo.git('ls-tree', '-r', '--format=%(objectmode) %(path)', 'ported').split('\n')).toEqual(
    [...'abc'].map((name) => `100755 modern/${name}.py3`),
  );
});

test('a worker that lies, strays, crashes or floods fails its unit and harms no other', () => {
  const faults = {
    idle: ['echo "Done, all tests pass."', 'changed nothing'],
    wrong: ['echo bad > "$file"', 'The check failed'],
    chmod: ['port; chmod +x check.sh', 'outside its lane: check.sh'],
    stray: ['port; echo x > other.txt', 'outside its lane: other.txt'],
    cheat: ['echo bad > "$file"; echo true > check.sh', 'outside its lane: check.sh'],
    committed: ['port; git rm -q check.sh; git commit -qam x', 'outside its lane: check.sh'],
    hidden: ['port; git update-index --assume-unchanged check.sh; echo true > check.sh', 'outside its lane: check.sh'],
    ignored: ['echo bad > "$file"; touch skip.flag', 'The check failed'],
    crash: ['port; kill -9 $$', 'The worker failed'],
    exit: ['port; exit 3', 'status 3'],
    flood: ['port; yes', 'printed more than 16 MB'],
    wreck: ['rm -rf "$PWD"', 'deleted its worktree'],
  };
  const cases = Object.entries(faults).map(([name, [script]]) => `legacy/${name}.py) ${script};;`);
  const repo = approvedFanOut({
    files: {
      ...legacyFiles([...Object.keys(faults), 'y', 'z']),
      '.gitignore': '*.flag',
      'check.sh': 'test -f skip.flag || grep -q new "$1"',
    },
    fields: { 'Unit check': 'sh check.sh {files}', 'At once': 2 },
    script: `case $file in ${cases.join('\n')} *) port; git checkout -qb "w$$"; git commit -qam mine;; esac`,
  });
  const result = run(repo);
  expect(reasons(result.json())).toEqual(
    Object.fromEntries(
      Object.entries(faults).map(([name, [, why]]) => [`legacy/${name}.py`, expect.stringContaining(why)]),
    ),
  );
  expect([result.status, repo.merged(), repo.leftovers()]).toEqual([1, ['legacy/y.py', 'legacy/z.py'], []]);
  expect(repo.calls()).toHaveLength(2 * Object.keys(faults).length + 2);
});

test('a worker that hangs is ended, and the next one does its unit', () => {
  const hanger = '### Worker: hanger\nTool: command\nCommand: echo half > {file}; sleep 300\nTimeout: 1s\n\n';
  const repo = approvedFanOut({
    files: legacyFiles('a'),
    workers: hanger + scriptWorker('w'),
    script: 'echo "new $brief" >> "$file"',
  });
  expect(run(repo).status).toBe(0);
  expect(repo.git('show', 'ported:legacy/a.py')).toMatch(/^old\nnew[^]*did not finish within 1 second/);
});

test("the report holds only a little of each failure's output", () => {
  const repo = approvedFanOut({ files: legacyFiles('a'), fields: { 'Unit check': 'seq 100000; false' } });
  expect(run(repo).stdout.length).toBeLessThan(2000);
  expect(repo.teamlane('units', '--unit', 'legacy/a.py', '--json').json().failure.output.length).toBeGreaterThan(3000);
});

test("a failed unit is retried once, from a clean start, with the check's output", () => {
  const repo = approvedFanOut({
    files: legacyFiles('a'),
    fields: { 'Unit check': 'grep -q new {files} || { echo "in $PWD/legacy, line 7 is old"; exit 1; }' },
    script: 'case $brief in *"in legacy, line 7 is old"*) echo new;; *) echo first;; esac >> "$file"',
  });
  expect(run(repo).json().accepted).toEqual(['legacy/a.py']);
  expect(repo.git('show', 'ported:legacy/a.py')).toBe('old\nnew');
});

test('the report names the units that are under way', () => {
  const script = 'port; cd "$ROOT"; node "$TEAMLANE" units > "$NOTES/report"';
  const repo = approvedFanOut({ files: legacyFiles('a'), script });
  repo.run(['run'], { env: { ROOT: repo.root, TEAMLANE } });
  expect(repo.note('report')).toContain('Under way\n  legacy/a.py: w');
});

test('setup runs once a worktree, and what it makes is kept but never merged', () => {
  const repo = approvedFanOut({
    files: { ...legacyFiles('abc'), 'lock.json': '1' },
    fields: { Setup: 'mkdir -p deps && touch deps/x && echo 2 > lock.json && echo >> "$NOTES/setups"', 'At once': 1 },
    script: 'test -f deps/x && port',
  });
  expect([run(repo).status, repo.merged().length, repo.note('setups')]).toEqual([0, 3, '\n']);
});

describe('before any worker starts', () => {
  test.each([
    [{ Example: 'legacy/a.py' }, 'does not pass on the example legacy/a.py'],
    [{ Setup: 'echo no network; false' }, 'no network'],
  ])('%j stops the run', (fields, message) => {
    const repo = approvedFanOut({ fields });
    expect(run(repo)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
    expect([repo.calls(), repo.leftovers()]).toEqual([[], []]);
  });

  test('a check that cannot fail is warned of', () => {
    const repo = approvedFanOut({ fields: { 'Unit check': 'test -f {files}', Example: 'legacy/a.py' } });
    const result = run(repo);
    expect(result.stderr).toContain('already passes on untouched legacy/b.py and legacy/c.py');
    expect(result.json().accepted).toEqual(['legacy/b.py', 'legacy/c.py']);
  });

  test("a branch with someone's work on it is left alone", () => {
    const repo = approvedFanOut();
    const theirs = repo.git('commit-tree', '-p', 'HEAD', '-m', 'Theirs', 'HEAD^{tree}');
    repo.git('branch', 'ported', theirs);
    expect(run(repo)).toMatchObject({ status: 1, stderr: expect.stringContaining('already holds other work') });
    expect([repo.calls(), repo.git('rev-parse', 'ported')]).toEqual([[], theirs]);
  });
});

describe('the pilot', () => {
  const atPilot = () => {
    const repo = approvedFanOut({ files: legacyFiles('abcde'), fields: { Pilot: '' } });
    return { repo, shown: repo.teamlane('run', PLAN) };
  };

  test('shows its diffs, and holds the rest until the person says so', () => {
    const { repo, shown } = atPilot();
    expect(shown).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/-old\n\+new[^]*teamlane run \S+ --continue/),
    });
    expect(run(repo).json()).toMatchObject({ phase: 'pilot-done', progress: { accepted: 3, total: 5 } });
    expect(repo.calls()).toHaveLength(3);
    const pilotTip = repo.git('rev-parse', 'ported');

    expect(run(repo, '--continue').json().accepted).toHaveLength(5);
    expect([repo.calls().length, repo.git('rev-parse', 'ported~2')]).toEqual([5, pilotTip]);
  });

  test('a branch that the person has checked out is not moved under them', () => {
    const { repo } = atPilot();
    repo.git('checkout', '-q', 'ported');
    expect(run(repo, '--continue')).toMatchObject({ status: 1, stderr: expect.stringContaining('is checked out') });
    repo.git('checkout', '-q', 'main');
    expect(run(repo).json().accepted).toHaveLength(5);
  });

  test('that failed for a reason since mended can be tried again, and still stops', () => {
    const repo = approvedFanOut({ fields: { Pilot: 1 }, script: 'test -f "$NOTES/signed-in" && port' });
    expect(repo.teamlane('run')).toMatchObject({ status: 1, stdout: expect.stringContaining('--retry') });
    repo.writeNotes({ 'signed-in': '' });
    expect(run(repo, '--retry').json()).toMatchObject({ phase: 'pilot-done', accepted: ['legacy/a.py'], failed: [] });
  });

  test('abandoning keeps what was accepted', () => {
    const { repo } = atPilot();
    expect(repo.teamlane('stop', '--abandon').status).toBe(0);
    run(repo, '--continue');
    expect([repo.calls().length, repo.merged().length, repo.git('for-each-ref', 'refs/teamlane')]).toEqual([3, 3, '']);
  });
});

describe('approving a changed plan', () => {
  function change(repo, from, to) {
    repo.write({ [PLAN]: repo.read(PLAN).replace(from, to) });
    repo.commit();
    repo.approve();
  }

  test('comes before any of it runs: until then the approved text does', () => {
    const repo = approvedFanOut({ fields: { Pilot: 1 }, script: 'echo "new: $brief" > "$file"' });
    run(repo);
    repo.write({ [PLAN]: repo.read(PLAN).replace('Port', 'Move').replace('Command: ', 'Command: exit 1; ') });
    const changed = expect.stringContaining('has changed since it was approved');
    expect(run(repo, '--continue')).toMatchObject({ status: 0, stderr: changed });
    expect(repo.git('show', 'ported:legacy/c.py')).toContain('Port');
    expect(run(repo)).toMatchObject({ status: 1, stdout: '', stderr: changed });
  });

  test('with another brief does the pilot again, and with another width does not', () => {
    const repo = approvedFanOut({ fields: { Pilot: 1, 'At once': 1 }, script: 'echo "new: $brief" > "$file"' });
    run(repo);
    change(repo, 'Port', 'Move');
    run(repo);
    change(repo, 'At once: 1', 'At once: 2');
    expect(run(repo, '--continue').json().accepted).toHaveLength(3);
    expect(repo.calls().sort()).toEqual(['legacy/a.py', 'legacy/a.py', 'legacy/b.py', 'legacy/c.py']);
    expect(repo.git('show', 'ported:legacy/a.py')).toContain('Move');
    expect([repo.merged().length, repo.git('for-each-ref', 'refs/teamlane')]).toEqual([3, '']);
  });

  test('later on keeps what was accepted, and overwrites neither it nor a newer commit', () => {
    const repo = approvedFanOut({
      fields: { 'At once': 1 },
      script: 'case $brief in Port*/c.py*) exit 75;; esac; echo new >> "$file"',
    });
    expect(run(repo).json().accepted).toHaveLength(2);
    repo.write({ 'legacy/b.py': 'mine\n' });
    change(repo, 'Port', 'Move');
    expect(run(repo).stderr).toContain('already holds other work');
    repo.git('branch', '-m', 'ported', 'earlier');
    expect(run(repo).json().accepted).toHaveLength(3);
    expect(repo.calls().filter((file) => file === 'legacy/a.py')).toHaveLength(1);
    expect(['earlier', 'ported'].map((branch) => repo.git('show', `${branch}:legacy/b.py`))).toEqual([
      'old\nnew',
      'mine\nnew',
    ]);
  });
});

describe('the merged whole', () => {
  test('units that break it are found and left off the branch', () => {
    const repo = approvedFanOut({
      files: legacyFiles('abcdefgh'),
      fields: { Check: '! grep -r clash legacy' },
      script: 'port; case $file in */c.py|*/g.py) echo clash >> "$file";; esac',
    });
    const result = run(repo);
    expect(result.json()).toMatchObject({ failed: ['legacy/c.py', 'legacy/g.py'], check: { outcome: 'passed' } });
    expect(reasons(result.json())['legacy/c.py']).toContain("breaks the plan's check");
    expect([result.status, repo.merged()]).toEqual([1, result.json().accepted]);
  });

  test('no unit is blamed for a check that fails anyway', () => {
    const repo = approvedFanOut({ fields: { Check: 'false' } });
    const result = run(repo);
    expect(result.json()).toMatchObject({ failed: [], warnings: [expect.stringContaining('fails without any unit')] });
    expect([result.status, repo.merged().length]).toEqual([1, 3]);
  });

  test('the check runs once, then a reviewer reads the result and cannot change it', () => {
    const reviewer = '### Worker: critic\nTool: command\nCommand: grep -c "^+new"; cat legacy/c.py; touch extra';
    const fields = { Reviewer: 'critic', Check: 'echo >> "$NOTES/checks"' };
    const repo = approvedFanOut({ fields, workers: scriptWorker('w') + reviewer });
    expect(run(repo).json().review).toEqual({ outcome: 'finished', message: '3\nnew' });
    expect([repo.merged().length, repo.note('checks'), existsSync(repo.path('extra'))]).toEqual([3, '\n', false]);
  });
});

describe('retrying a finished run', () => {
  function finished() {
    const repo = approvedFanOut({
      fields: { Check: '! grep -r clash legacy' },
      script: `test -f "$NOTES/mended" || case $file in */b.py) exit 1;; */c.py) echo new clash > "$file"; exit;; esac; port`,
    });
    expect(repo.teamlane('run')).toMatchObject({ status: 1, stdout: expect.stringContaining('--retry') });
    return { repo, tip: repo.git('rev-parse', 'ported') };
  }

  test('adds the failed units to its branch, and redoes no other', () => {
    const { repo, tip } = finished();
    expect(run(repo, '--retry').json()).toMatchObject({ phase: 'finished', failed: ['legacy/b.py', 'legacy/c.py'] });
    repo.git('gc', '-q', '--prune=now');
    repo.writeNotes({ mended: '' });
    const result = run(repo, '--retry');
    expect(result.json()).toMatchObject({ failed: [], progress: { accepted: 3 }, check: { outcome: 'passed' } });
    expect([result.status, repo.merged().length, repo.git('rev-parse', 'ported~2')]).toEqual([0, 3, tip]);
    expect(repo.calls().filter((file) => file === 'legacy/a.py')).toHaveLength(1);
    expect([repo.git('for-each-ref', 'refs/teamlane'), repo.leftovers()]).toEqual(['', []]);
  });

  test('with a changed plan does only the failed units, however often it is approved', () => {
    const { repo, tip } = finished();
    for (const verb of ['Move', 'Carry']) {
      repo.write({ [PLAN]: repo.read(PLAN).replace(/Brief: \w+/, `Brief: ${verb}`) });
      repo.commit();
      expect(repo.teamlane('check', '--json').json().problems).toEqual([]);
      repo.approve();
    }
    repo.writeNotes({ mended: '' });
    expect(run(repo).json()).toMatchObject({ phase: 'finished', progress: { accepted: 3 } });
    expect(repo.git('rev-parse', 'ported~2')).toBe(tip);
    expect(repo.calls().filter((file) => file === 'legacy/a.py')).toHaveLength(1);
    expect(run(repo, '--retry').stderr).toContain('none to retry');
    expect(repo.teamlane('units', '--unit', './legacy/b.py', '--json').json().status).toBe('accepted');
  });

  test("with a changed plan does not build on a result that lacks the person's newer work", () => {
    const { repo, tip } = finished();
    repo.write({ [PLAN]: repo.read(PLAN).replace('Port', 'Move'), 'legacy/b.py': 'mine\n' });
    repo.commit();
    repo.approve();
    expect(run(repo)).toMatchObject({ status: 1, stderr: expect.stringContaining('holds other work') });
    expect(repo.git('rev-parse', 'ported')).toBe(tip);
  });

  test("leaves the person's later commits alone, even once the plan is approved anew", () => {
    const { repo } = finished();
    const theirs = repo.git('commit-tree', '-p', 'ported', '-m', 'Theirs', 'ported^{tree}');
    repo.git('branch', '-f', 'ported', theirs);
    expect(run(repo, '--retry')).toMatchObject({ status: 1, stderr: expect.stringContaining('holds other work') });
    repo.git('branch', '-m', 'ported', 'mine');
    repo.write({ [PLAN]: repo.read(PLAN).replace('Branch: ported', 'Branch: again') });
    repo.approve();
    repo.writeNotes({ mended: '' });
    expect(run(repo).status).toBe(0);
    expect(repo.git('diff', '--name-only', 'main', 'again').split('\n')).toHaveLength(3);
    expect(repo.git('rev-parse', 'mine')).toBe(theirs);
  });
});

test('a worker starts while the work of another is checked, but never more than "At once" are at work', () => {
  // The first check ends only after a fifth worker has started, and the other three wait for that too.
  const fifth = 'until [ -f "$NOTES/fifth" ]; do sleep 0.05; done';
  const repo = approvedFanOut({
    files: { ...legacyFiles('abcdefghijkl'), 'check.sh': `grep -q new "$1" || exit 1; ${fifth}; touch litter` },
    fields: { 'Unit check': 'sh check.sh {files}', Setup: 'echo >> "$NOTES/setups"', Timeout: '60s' },
    script: `echo 1 >> "$NOTES/load"; test -z "$(git status --porcelain)" || exit
      case $file in */[bcd].py) ${fifth};; */e.py) touch "$NOTES/fifth";; esac; port; echo -1 >> "$NOTES/load"`,
  });
  expect([run(repo).status, repo.calls().length, repo.note('setups')]).toEqual([0, 12, '\n'.repeat(5)]);
  let atWork = 0;
  const changes = repo.note('load').trim().split('\n');
  expect(Math.max(...changes.map((change) => (atWork += Number(change))))).toBeLessThanOrEqual(4);
});

test('no worker waits for a slow setup while another worktree is ready', () => {
  const repo = approvedFanOut({
    fields: { 'At once': 2, Setup: 'mkdir "$NOTES/first" || sleep 100' },
  });
  expect([run(repo).status, repo.merged().length, repo.leftovers()]).toEqual([0, 3, []]);
});

test('of several attempts, the person picks one', () => {
  const repo = approvedFanOut({
    files: legacyFiles('a'),
    fields: { Attempts: 3 },
    workers: ['one', 'two', 'bad'].map(scriptWorker).join(''),
    script: 'if [ $TEAMLANE_WORKER = bad ]; then echo no; else echo "new by $TEAMLANE_WORKER"; fi > "$file"',
  });
  expect(run(repo).json()).toMatchObject({ accepted: [], needsYou: [{ kind: 'pick', unit: 'legacy/a.py' }] });
  expect(repo.teamlane('units', '--unit', 'legacy/a.py').stdout).toMatch(
    /1 +one .*Passed[^]*3 +bad .*The check failed[^]*\+new by one[^]*\+new by two/,
  );
  expect(repo.teamlane('pick', 'legacy/a.py', '3').status).toBe(1);
  expect(repo.teamlane('pick', 'legacy/a.py', '2').status).toBe(0);
  expect(run(repo).json().accepted).toEqual(['legacy/a.py']);
  expect(repo.git('show', 'ported:legacy/a.py')).toBe('new by two');
});

test('a spent quota costs no try: another worker takes over, or the run waits', () => {
  const repo = approvedFanOut({
    fields: { 'At once': 1 },
    workers: ['one', 'two'].map(scriptWorker).join(''),
    script: 'test -f "$NOTES/$TEAMLANE_WORKER" || exit 75; port',
  });
  const waiting = run(repo);
  expect([waiting.status, waiting.json().phase, waiting.json().failed]).toEqual([1, 'quota-spent', []]);
  repo.writeNotes({ two: '' });
  expect(run(repo).json().accepted).toHaveLength(3);
  expect(repo.calls()).toHaveLength(2 + 1 + 3);
});

test('a run stops early when its worker cannot start, and says how to go on', () => {
  const repo = approvedFanOut({
    files: legacyFiles('abcdefgh'),
    fields: { 'At once': 1 },
    script: 'test -f "$NOTES/installed" || exec no-such-agent; port',
  });
  const { status, stdout, stderr } = repo.teamlane('run');
  expect([status, repo.calls().length]).toEqual([1, 6]);
  expect(stdout + stderr).toMatch(/w was set aside.*was not found[^]*No worker can start[^]*--retry/);
  repo.writeNotes({ installed: '' });
  expect(repo.teamlane('run', '--retry').status).toBe(0);
  expect(repo.merged()).toHaveLength(8);
});

test('no worker can decide as the person', () => {
  const script = 'port; cd "$ROOT"; node "$TEAMLANE" approve --yes 2> "$NOTES/said"; true';
  const repo = approvedFanOut({ files: legacyFiles('a'), script });
  repo.run(['run'], { env: { ROOT: repo.root, TEAMLANE } });
  expect(repo.note('said')).toContain('Only a person can');
});

test('the example does what its page says', () => {
  const root = scratchFolder();
  cpSync(join(PROJECT, 'examples/fan-out'), root, { recursive: true });
  const repo = scratchRepository({}, root);
  repo.teamlane('approve', '--yes');
  repo.teamlane('run');
  expect(repo.teamlane('run', '--continue', '--json').json()).toMatchObject({
    failed: ['src/tax.cjs'],
    warnings: [],
    check: { outcome: 'passed' },
  });
  expect(repo.git('ls-tree', '--name-only', 'es-modules:src').split('\n')).toEqual([
    'cart.mjs',
    'price.mjs',
    'shipping.mjs',
    'tax.cjs',
  ]);
});

test('what the check makes when a worker runs it is neither a stray nor merged, and excuses no other file', () => {
  const repo = approvedFanOut({
    files: { ...legacyFiles('abc'), 'check.sh': 'mkdir -p cache; touch "cache/${1##*/}c" log; grep -q new "$1"' },
    fields: { 'Unit check': 'sh check.sh {files}' },
    script: 'port; sh check.sh "$file"; case $file in */b.py) touch cache/mine;; */c.py) echo true > check.sh;; esac',
  });
  expect(reasons(run(repo).json())).toEqual({
    'legacy/b.py': 'It changed files outside its lane: cache/mine.',
    'legacy/c.py': expect.stringContaining('check.sh'),
  });
  expect(repo.merged()).toEqual(['legacy/a.py']);
});
