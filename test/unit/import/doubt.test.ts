import { describe, expect, test } from 'vitest';
import { expectOwners, imported } from './owners';

describe('words that are not understood give no owner, and a message', () => {
  const expectDoubt = (text: string, path: string) => {
    const { who, unplaced } = imported(text);
    expect([who('api/a.ts'), who(path), unplaced.length]).toEqual(['api-dev', '', 1]);
  };

  test.each([
    ' and watches db/',
    ', which wraps db/',
    ', unlike db/',
    ' and Bob gets ui/, db/',
    ' and the tester gets db/',
    ' and hands db/ over to Bob',
    ', and db/ goes away',
    ' and eventually db/',
    '. db/ stays with the platform team',
    '. Bob used to own db/',
    '. Bob probably owns db/',
    '. Either Bob or Carol owns db/',
    '. Suppose Bob owns db/',
    '. Ann thinks Bob owns db/',
    ". Ann's manager owns db/",
    '. Who owns db/? Not me',
    '. Ann and Bob own db/',
    '. Bob owns db/ jointly with Ann',
    '. Bob owns the tests in db/',
    '. Bob owns the layer above db/',
    '. Bob is responsible for testing db/',
    '. api-dev helps ui-dev edit db/',
  ])('api-dev owns api/%s.', (rest) => expectDoubt(`api-dev owns api/${rest}.`, 'db/a.ts'));

  test.each(['- db/ (tentative)', '- db/ (Bob will do this one)', '- maybe db/', '- db/?', '\nNearby files: db/'])(
    'in a list: %s',
    (line) => expectDoubt(`## api-dev\nFiles:\n- api/\n${line}`, 'db/a.ts'),
  );

  test('and take the path out of the lane that holds it', () =>
    expectDoubt('api-dev owns api/ setting aside api/v1/.', 'api/v1/a.ts'));
});

test.each(['save for', 'barring', 'aside from', 'with the exception of', 'sans', 'but'])(
  '"%s" makes an exception',
  (words) => expectOwners(`api-dev owns api/ ${words} api/v1/.`, { 'api/a.ts': 'api-dev', 'api/v1/a.ts': '' }),
);

test.each([
  'api-dev owns api/ and the matching tests in test/.',
  'api-dev owns api/ (handlers), as well as test/.',
  'api-dev owns api/, especially api/a.ts, and also owns test/.',
  'api-dev has ownership of api/ and fixtures test/.',
  'Currently api-dev owns whatever is in api/ and hooks in test/.',
  '## api-dev\nFiles: api/\nTest files: test/',
  'Owner,Files\napi-dev,"api/\ntest/"\nui-dev,ui/',
  'Owner;Notes;Files\napi-dev;"say ""hi""; twice";"api/; test/"',
  '// exported\n{"team": [{"name": "api-dev", "files": ["api/", "test/",]}]}',
  'The split:\n\n```json\n{"teammates": [{"name": "api-dev", "files": ["api/", "test/"]}]}\n```',
  '```toml\n[api-dev]\nfiles = ["api/", "test/"]\n```',
])('no doubt in %j', (text) => {
  expectOwners(text, { 'api/a.ts': 'api-dev', 'test/a.ts': 'api-dev' });
  expect(imported(text).unplaced).toEqual([]);
});

test('JSON that is an example in a brief gives no paths', () =>
  expectOwners('## api-dev\nFiles: api/\n\n```json\n{"files": ["dist/"]}\n```', { 'dist/a.js': '' }));

test('brackets nested past all reason are no JSON', () =>
  expect(imported(`${'['.repeat(5000)}\n`.repeat(4)).ok).toBe(false));

test.each(['not Dave', 'anyone but Bob', 'Bob or Carol', 'was Dave'])('the owner "%s" is nobody', (owner) => {
  const { who, unplaced } = imported(
    `| Path | Owner |\n|---|---|\n| api/ | Alice |\n| ui/ | Ann |\n| db/ | ${owner} |`,
  );
  expect([who('api/a.ts'), who('db/a.ts'), unplaced.length]).toEqual(['Alice', '', 1]);
});

test.each([
  '| Path | Old owner | New owner |\n|-|-|-|\n| api/ | Ann | Bob |',
  '| Path | Ann | Bob |\n|-|-|-|\n| api/ | R | A |\n| ui/ | C | I |',
])('a table with no one column of owners gives nothing: %j', (text) => expect(imported(text).ok).toBe(false));

test('the column that is called just "Owner" is the one', () =>
  expectOwners('| Path | Old owner | Owner |\n|-|-|-|\n| api/ | Ann | Bob |', { 'api/a.ts': 'Bob' }));

test.each([
  ['shop/models/, views/', 1],
  ['shop/models/, docs/', 0],
  ['shop/, views/', 0],
])('a lone folder that may be beside the path before it is listed: %s', (files, listed) =>
  expect(imported(`api-dev: ${files}`).unplaced).toHaveLength(listed),
);

test("a path that is listed under one teammate and stays in another's lane is reported", () => {
  const { who, unplaced } = imported('## api-dev\nOwns: api/\n\n## ui-dev\n- api/a.ts\n\nOwns: ui/');
  expect([who('api/a.ts'), unplaced.map(({ line }) => line)]).toEqual(['api-dev', [5]]);
});

test('a comment after a name is no part of it', () =>
  expectOwners('team:\n  - name: api-dev # checked\n    owns: [api/]', { 'api/a.ts': 'api-dev' }));
