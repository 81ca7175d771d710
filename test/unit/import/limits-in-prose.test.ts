import { describe, expect, test } from 'vitest';
import { imported } from './owners';

/** Who has each path, then the lines that are listed. */
function outcome(text: string, ...paths: string[]) {
  const { who, unplaced } = imported(text);
  return [...paths.map(who), unplaced.map(({ line }) => line)];
}

describe('owning a topic is not owning the files', () => {
  test.each([
    'owns the bugs in db/',
    'owns bug fixes in db/',
    'owns performance in db/ and lib/',
    'owns the logging in db/a.ts',
    'owns the queue consumers in db/',
    'is responsible for the vulnerabilities in db/',
    'owns db/ code review',
    "owns db/'s documentation",
    'owns db/ for review purposes',
    'owns db/ until Friday',
    'should fix the warnings in db/',
  ])('db-dev %s', (words) =>
    expect(outcome(`api-dev owns api/.\n\ndb-dev ${words}.`, 'api/a.ts', 'db/a.ts')).toEqual(['api-dev', '', [3]]),
  );

  test.each([
    'owns the code in db/',
    'owns all files under db/',
    'owns the storage layer in db/',
    'owns lib/ and its models in db/',
    'owns the db/ directory exclusively',
    'owns lib/ (helpers) and db/',
    'owns db/ and builds the schema',
    'is responsible for implementing db/',
    'owns db/. Add the tables. Do not edit files outside your lane',
    'owns db/. Write the schema in db/schema.sql',
    'owns db/. api-dev owns api/ and reads db/a.ts',
  ])('but db-dev %s', (words) => expect(outcome(`db-dev ${words}.`, 'db/a.ts')).toEqual(['db-dev', []]));
});

describe('a later limit on a path', () => {
  test.each([
    ['db-dev owns db/. Except db/old, which nobody touches.', []],
    ['db-dev owns db/. Except `old/`.', []],
    ['## db-dev\n- Owns db/\n- Except db/old/', []],
    ['## db-dev\nFiles: db/\n\ndb-dev only reviews db/old/.', []],
    ['db-dev owns db/.\n\nNote: db/old/ is locked for this release.', [3]],
    ['db-dev owns db/. The db/old/ folder stays with QA.', [1]],
  ])('takes it out of the lane: %j', (text, lines) =>
    expect(outcome(text, 'db/a.ts', 'db/old/a.ts')).toEqual(['db-dev', '', lines]),
  );

  test('takes away a whole path that is only reviewed', () =>
    expect(outcome('## qa-dev\nFiles: db/, test/\n\nqa-dev only reviews db/.', 'db/a.ts', 'test/a.ts')).toEqual([
      '',
      'qa-dev',
      [2],
    ]));
});

describe('what may limit a lane, and is not understood, is listed', () => {
  test.each([
    ['db-dev owns db/. Treat db/seeds/ as golden data.', 1],
    ['db-dev owns db/. Actually, Wei takes db/.', 1],
    ['db-dev owns db/ (Zoe has db/admin/).', 1],
    ['db-dev owns db/.\n\nAny change to db/auth/ goes through the lead.', 3],
    ['db-dev owns db/.\n\nNobody edits db/.', 3],
    ['db-dev owns db/, but not the seeds.', 1],
    ['db-dev owns db/ except for the migrations.', 1],
    ['If the spike works out, db-dev owns db/.', 1],
    ['db-dev owns db/.\nDmitri keeps the triggers.', 2],
    ['db-dev owns db/. She only reviews it.', 1],
    ['db-dev owns the admin models in db/.', 1],
    ['## db-dev\n- Owns: db/\n- Goal: add paging\n- Lucia looks after the triggers', 4],
    ["- db-dev: db/\n\n## Ground rules\n- Don't go near the seeds", 4],
    ['- db-dev: db/ (error messages only)', 1],
    ['- db-dev owns db/\n  - except the seeds', 2],
    ['## db-dev\nFiles: db/\n\nThe seeds are managed by ops.', 4],
    ['## db-dev\nFiles: db/\n\nRules:\n- Old migrations must not be edited.', 5],
    ['## db-dev\nFiles: db/\n\nDo not touch:\n- the migrations', 5],
    ['## db-dev\nOwns db/. Keep out of `seeds/`.', 2],
    ['## db-dev (on hold)\nFiles: db/', 2],
    ['| Agent | Files | Notes |\n|-|-|-|\n| db-dev | db/ | db/v1/ is being retired |', 3],
    ['| Agent | Files | Notes |\n|-|-|-|\n| db-dev | db/ | reviews only, no edits |', 3],
    ['shop/\n└── db/  # db-dev, minus the seeds', 2],
    ['### Stream 1: Data\nOwner: db-dev\nFiles: db/\n\nThe file db/old.ts belongs to the platform team.', 5],
  ])('%j', (text, line) => expect(outcome(text, 'db/a.ts')).toEqual(['db-dev', [line]]));
});
