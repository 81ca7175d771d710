import { describe, expect, test } from 'vitest';
import { checkFeaturePlan } from '../../../src/core/plan/checks/check-feature';
import { readDocument } from '../../../src/core/plan/document';
import { parseFeaturePlan } from '../../../src/core/plan/parse';
import { EXAMPLE_PLAN, factsOf, planOf } from '../../support/plan-facts';
import type { Files } from '../../support/repository';

function problemsOf(text: string, files: Files = {}, ignoreCase = false) {
  const facts = factsOf(files, ignoreCase);
  return checkFeaturePlan(parseFeaturePlan(readDocument(text), facts), facts);
}

/** Each problem is its code, then its witness if it has one. */
async function check(text: string, files: Files, ...expected: string[]) {
  const problems = await problemsOf(text, files);
  expect(problems.map(({ code, witness }) => [code, witness].join(' ').trim())).toEqual(expected);
}

const TWO = { api: 'src/api/', web: 'src/web/' };

test('the example is sound, whichever of its files exist', async () => {
  const files = Object.entries({
    'package.json': '{}',
    'package-lock.json': '{}',
    'src/index.ts': "export * from './pages/login'; export * from './auth/session';",
    'src/pages/login.tsx': "import '../types/auth-contract'; import '../types/user';",
    'src/pages/logout.tsx': '',
    'src/auth/session.ts': "import '../types/auth-contract';",
    'src/auth/index.ts': "export * from './session';",
    'src/types/user.ts': '',
    'test/auth/session.test.ts': "import '../../src/auth/session';",
  });
  for (let chosen = 0; chosen < 2 ** files.length; chosen++) {
    await check(EXAMPLE_PLAN, Object.fromEntries(files.filter((_, at) => chosen & (1 << at))));
  }
});

describe('overlap', () => {
  const tests = { api: 'src/api/', qa: '**/*.test.ts' };
  test('of files that do not exist', () => check(planOf(tests), {}, 'overlap src/api/example.test.ts'));
  test('shows a real file if it can', () =>
    check(planOf(tests), { 'src/api/v1/a.test.ts': '' }, 'overlap src/api/v1/a.test.ts'));
  test('is carved out by Except', () => check(planOf({ ...tests, api: 'src/api/\nExcept: **/*.test.ts' }), {}));
  test('remains past a narrow Except', () =>
    check(
      planOf({ ...tests, api: 'src/api/\nExcept: src/api/*.test.ts' }),
      {},
      'overlap src/api/example/example.test.ts',
    ));
  test('is carved out by shared files, contracts and their lock files', () =>
    check(
      planOf(
        { a: 'a/, t.ts, package.json, yarn.lock', b: 'b/, t.ts, package.json' },
        '### Contracts\n- t.ts\n### Shared Files\n- package.json',
      ),
      {},
      'lock-file yarn.lock',
    ));
  test("is none among one owner's streams", () =>
    check(planOf({ a: 'a/', b: 'b/' }, '### Stream 3: C\nOwner: A\nFiles: a/c/\nCheck: true'), {}));
  test('an Except written from its folder', () =>
    check(planOf({ ...TWO, api: 'src/api/\nExcept: old/, src/web/' }), {}, 'idle-except'));
  test('is none between a folder and the files beside it', () => check(planOf({ a: 'src/*', b: 'src/b/' }), {}));
  test('of a lock file and its manifest', () =>
    check(
      planOf({ a: 'x/package.json, a/', b: 'x/yarn.lock, b/' }),
      {},
      'shared-file x/package.json',
      'overlap x/yarn.lock',
    ));
  test('follows core.ignorecase', async () => {
    const text = planOf({ a: 'src/API/', b: 'src/api/' });
    expect([await problemsOf(text), await problemsOf(text, {}, true)]).toMatchObject([[], [{ code: 'overlap' }]]);
  });
});

describe('shape', () => {
  const after = (name: string, dependency: string) => `${name}/\nDependencies: ${dependency}`;
  test('a cycle is shown once, whole', async () => {
    const problems = await problemsOf(planOf({ a: after('a', 'c'), b: after('b', 'a'), c: after('c', 'b') }));
    expect(problems).toMatchObject([{ code: 'cycle', line: 7, message: expect.stringContaining('A → C → B → A') }]);
  });
  test('a stream that waits for itself', () => check(planOf({ a: after('a', 'a'), b: 'b/' }), {}, 'cycle'));
  test('a deep chain', async () => {
    const problems = await problemsOf(planOf({ a: 'a/', b: after('b', 'a'), c: after('c', 'b') }));
    expect(problems).toMatchObject([
      { code: 'deep-chain', message: expect.stringContaining('3 of 3 streams (A → B → C)') },
    ]);
  });
  test('a diamond is parallel enough', () =>
    check(planOf({ a: 'a/', b: after('b', 'a'), c: after('c', 'a'), d: after('d', 'b, c') }), {}));
  test('six teammates', () =>
    check(planOf(Object.fromEntries([...'abcdef'].map((name) => [name, `${name}/`]))), {}, 'large-team'));
  test('one teammate', () => check(planOf({ a: 'a/' }), {}, 'small-work'));
  test('two files', () => check(planOf({ a: 'a.ts', b: 'b.ts' }), {}, 'small-work'));
  test.each([
    ['Fix the cart', { a: 'a.ts' }, []],
    ['Fix the review of main', { a: 'a.ts', b: 'b.ts' }, []],
    ['Fix the cart', { a: 'a.ts', b: 'b.ts' }, ['small-work']],
    ['Fix-it mode', { a: 'a.ts' }, ['small-work']],
  ])('small work titled %j, with %j', (title, lanes, codes) =>
    check(planOf(lanes).replace('Test', title), {}, ...codes),
  );
  test('no check', () => check(planOf(TWO).replace('Check: true', '').replace('Check:', 'Done when:'), {}, 'no-check'));
});

describe('files that several streams need', () => {
  test.each(['src/index.ts', 'package.json', 'src/routes.tsx', 'src/__init__.py', 'Cargo.lock'])(
    '%s in one lane',
    (path) => check(planOf({ ...TWO, api: `src/api/, ${path}` }), {}, `shared-file ${path}`),
  );
  test('a barrel in no lane', () =>
    check(
      planOf(TWO),
      { 'src/index.ts': "export * from './api/a'; export * from './web/b';", 'src/api/a.ts': '', 'src/web/b.ts': '' },
      'shared-file src/index.ts',
    ));
  test('a manifest in no lane, when streams add packages', () =>
    check(
      planOf({ api: 'src/api/\n- [ ] Add the zod package', web: 'src/web/\n- [ ] npm install preact' }),
      { 'package.json': '' },
      'shared-file package.json',
    ));
  test("not a lane's own", () =>
    check(planOf(TWO), {
      'package.json': '',
      'src/api/index.ts': '',
      'src/api/package.json': '',
      'src/api/routes.ts': '',
    }));
  test('not a barrel whose owner waits for the rest', () =>
    check(planOf({ ...TWO, api: 'src/api/, src/index.ts\nDependencies: web' }), {}));
});

describe('imports across lanes', () => {
  const files = { 'src/web/page.tsx': "import { Cart } from '../api/cart';", 'src/api/cart.ts': '' };
  const waiting = { ...TWO, web: 'src/web/\nDependencies: api' };
  test('with no dependency or contract', () => check(planOf(TWO), files, 'missing-dependency src/api/cart.ts'));
  test('with a dependency alone', () => check(planOf(waiting), files, 'cross-lane-import src/api/cart.ts'));
  test('past a contract', () =>
    check(planOf(TWO, '### Contracts\n- t.ts (author: api)'), files, 'cross-lane-import src/api/cart.ts'));
  test('the most imported files come first', () => {
    const names = [...'abcde'];
    const more = Object.fromEntries(
      names.flatMap((name) => [
        [`src/api/${name}.ts`, ''],
        [`src/web/${name}.ts`, `import '../api/${name}'; import '../api/e';`],
      ]),
    );
    return check(planOf(waiting), more, ...[...'eab'].map((name) => `cross-lane-import src/api/${name}.ts`));
  });
  test('of a contract', () => check(planOf(TWO, '### Contracts\n- src/api/cart.ts'), files));
  test('by tests that wait', () =>
    check(planOf(waiting), { 'src/web/a.test.ts': files['src/web/page.tsx'], 'src/api/cart.ts': '' }));
  test('in Python', () =>
    check(
      planOf(TWO),
      { 'src/web/page.py': 'from api import cart', 'src/api/cart.py': '' },
      'missing-dependency src/api/cart.py',
    ));
});

describe('typos', () => {
  const files = {
    'src/components/Cart.tsx': '',
    'src/app/a.css': '',
    'src/v1/a.ts': '',
    'src/login.ts': '',
    'tests/cart/a.ts': '',
  };
  test.each<[string, string?]>([
    ['src/componets/**', 'src/components/**'],
    ['src/compnents/New.tsx', 'src/components/New.tsx'],
    ['scr/app/', 'src/app'],
    ['scr/new/**', 'src/new/**'],
    ['src/components/cart.tsx', 'src/components/Cart.tsx'],
    ['src/logn.ts', 'src/login.ts'],
    ['test/cart/**', 'tests/cart/**'],
    ['{src/componets,lib}/**', 'src/components/**'],
    ['components/', 'src/components'],
    ['*.css', '**/*.css'],
    ['src/componets/** (new)'],
    ['src/api/'],
    ['src/v2/'],
    ['src/login.css'],
    ['src/logout.ts'],
    ['src/components/Cart.test.tsx'],
  ])('%s', async (pattern, meant) => {
    const problems = await problemsOf(planOf({ a: pattern, b: 'other/' }), files);
    expect(problems.map(({ message }) => /Did you mean (.*)\? /.exec(message)?.[1])).toEqual(meant ? [meant] : []);
  });
});

describe('CODEOWNERS', () => {
  const files = (CODEOWNERS: string) => ({ CODEOWNERS, 'src/api/pay/a.ts': '', 'src/api/cart/a.ts': '' });
  test('a lane across two teams', () => check(planOf(TWO), files('pay/ @o/pay\ncart/ @o/cart'), 'codeowners'));
  test('even if one team is on every rule', () =>
    check(planOf(TWO), files('pay/ @o/all @o/pay\ncart/ @o/all @o/cart'), 'codeowners'));
  test('not if one team has it all', () => check(planOf(TWO), files('* @o/web\npay/ @o/pay @O/api\ncart/ @o/api')));
});
