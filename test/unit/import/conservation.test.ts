import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importPlan } from '../../../src/core/plan/import/import-plan';
import { imported } from './owners';

const SEEDED = { seed: 20_270_104, numRuns: 600 };

/** In each, api-dev owns api/, and `%` is a place for more about it. */
const PLACES = [
  '## api-dev\nFiles: api/ %',
  '## api-dev\nFiles: api/ (%)',
  '## api-dev\nFiles: api/ — %',
  '## api-dev (%)\nFiles: api/',
  '## api-dev\n%\n\nFiles: api/',
  '## api-dev\nFiles: api/\n\nAdd paging.\n\nRun the tests.\n\n%.',
  '## api-dev\nFiles: api/\n\n### %\n\nAdd paging.',
  '## api-dev\nFiles: api/\n\nNotes:\n- Add paging\n  - %',
  '## api-dev\nFiles: api/\nRole: %',
  '## api-dev\nFiles: api/\nModel: %',
  '## api-dev\nFiles: api/\nDependencies: none (%)',
  '## api-dev\nFiles: api/\n<!-- % -->',
  '## Paging\nOwner: api-dev, %\nFiles: api/',
  '- api-dev: api/, %\n- ui-dev: ui/',
  'api-dev owns api/ and %.',
  'Spawn a teammate named api-dev. It owns api/. Add paging, %.',
  '| Owner | Files | Notes |\n|-|-|-|\n| api-dev | api/ | % |\n| ui-dev | ui/ | |',
  '| Owner | Files | Notes |\n|-|-|-|\n| api-dev | api/ | others: % |\n| ui-dev | ui/ | |',
  '| Owner | Files |\n|-|-|\n| api-dev (%) | api/ |\n| ui-dev | ui/ |',
  '| Owner | Files |\n|-|-|\n| api-dev | api/ | % |\n| ui-dev | ui/ |',
  '| Path | api-dev | ui-dev |\n|-|-|-|\n| api/ | ✅ % | |\n| ui/ | | ✅ |',
  'Owner,Files,Comment\napi-dev,api/,"%"\nui-dev,ui/,',
  'shop/\n├── api/  # owner: api-dev, %\n└── ui/  # owner: ui-dev',
  'shop/\n├── api/  # owner: api-dev\n│   └── v1/  # %\n└── ui/  # owner: ui-dev',
  'team:\n  - name: api-dev\n    owns: [api/]\n    remark: %',
  '{"team": [{"name": "api-dev",\n"files": ["api/"],\n"remark": "%"}]}',
  '<teammate name="api-dev">\n<owns>api/</owns>\n<remark>%</remark>\n</teammate>',
];

/** Words of no language, so that no table of words can be what passes these tests. */
const word = fc.stringMatching(/^z[aou][bgk][aou]x$/);
const words = fc.array(word, { minLength: 1, maxLength: 5 });

function filled(place: string, text: string) {
  const line = place.slice(0, place.indexOf('%')).split('\n').length;
  const result = imported(place.replace('%', text));
  return { ...result, isListed: result.unplaced.some((each) => each.line === line), line };
}

test('a path among unknown words is given to someone, or its line is listed', () => {
  const path = fc.constantFrom('db/old/', '`db/old/`', 'db/old/a.ts', '`db/old/**`');
  fc.assert(
    fc.property(fc.constantFrom(...PLACES), words, path, fc.nat(5), (place, some, written, at) => {
      const { who, isListed } = filled(place, some.toSpliced(at, 0, written).join(' '));
      expect(isListed || who('db/old/a.ts') !== '').toBe(true);
    }),
    SEEDED,
  );
});

test('unknown words about a teammate are quoted in the plan, and their line is named', () => {
  fc.assert(
    fc.property(fc.constantFrom(...PLACES), words, (place, some) => {
      const { text, unread, isListed, line } = filled(place, some.join(' '));
      expect(isListed || unread.includes(line)).toBe(true);
      expect(text).toMatch(new RegExp(`^> .*${some.join(' ')}`, 'm'));
    }),
    SEEDED,
  );
});

test('an owner with no path is listed', () => {
  const place = fc.constantFrom(
    '- Ann: api/\n- Cy: ui/\n- Bob: %',
    '- Bob: %\n- Ann: api/\n- Cy: ui/',
    '## Ann\n- api/\n\n## Cy\n- ui/\n\n## Bob\nOwns: %',
    '## api-dev\nFiles: api/\n\n## Bob\nFiles: %',
    'Bob owns %.\n\nAnn owns api/.',
    '| Owner | Files |\n|-|-|\n| Ann | api/ |\n| Bob | % |',
    'team:\n  - name: Ann\n    owns: [api/]\n  - name: Bob\n    owns: [%]',
    'Spawn a teammate named Bob to %.\nSpawn a teammate named Ann. She owns api/.',
  );
  fc.assert(
    fc.property(place, words, (each, some) => {
      const { unplaced } = filled(each, some.join(' '));
      expect(unplaced.map(({ text }) => text).join('\n')).toMatch(new RegExp(`Bob|${some[0]}`));
    }),
    SEEDED,
  );
});

test.each([
  '# Paging\n\n## api-dev\nFiles: api/, `test/{a,b}.ts`\nDo not touch: src/ui/\nModel: opus\nCheck: `npm test -- api/`',
  '### Task 1: Paging\nOwner: Ann\nOwned files:\n- api/\n\n### Task 2: List\nOwner: Bob\nFiles: ui/\nDepends on: Task 1',
  '| Owner | Files | Read-only |\n|-|-|-|\n| Mary Ann | api/ | src/ui/ |\n| Bob | docs | none |',
  '| Path | api-dev | ui-dev |\n|-|-|-|\n| api/ | W | R |\n| ui/ | read | ✅ |',
  'shop/\n├── api/  # owner: Ann\n└── ui/  # Agent 2',
  '{"team": [{"name": "api-dev", "ownedFiles": ["api/"], "readOnly": ["src/ui/"]}]}',
  'api-dev owns api/ except api/v1/, and reads ui/.\n\n```sh\ncat db/seed.sql\n```',
])('paths, names and labels alone give no message: %j', (text) =>
  expect(importPlan(text)).toMatchObject({ ok: true, unplaced: [], unread: [] }),
);

test('a heading that is only a path is named', () =>
  expect(importPlan('## api-dev\nFiles: api/\n\n### db/\n')).toMatchObject({ unplaced: [], unread: [4] }));

test('the prose of a plan is named too, unless it is quoted already', () => {
  const plan =
    '## Feature Decomposition: A\n\n### Stream 1: B\nOwner: ann\nFiles: api/\n\nSeeds stay put.\n\n> Be brief.\n';
  expect(importPlan(plan)).toMatchObject({ plan, unplaced: [], unread: [7] });
});

test.each(['ditto', 'Same', 'same as above', 'Same as Ann', '(see above)', '同上', '**TBD**'])(
  "%s in an owner's cell is no teammate",
  (cell) => {
    const { plan, unplaced } = importPlan(`| Path | Owner |\n|-|-|\n| api/ | Ann |\n| ui/ | ${cell} |\n| db/ | Bob |`);
    expect([plan.match(/^Owner: .*/gm), unplaced.map(({ line }) => line)]).toEqual([['Owner: Ann', 'Owner: Bob'], [4]]);
  },
);
