import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { importPlan } from '../../../src/core/plan/import/import-plan';
import { expectOwners, imported } from './owners';

describe('paths', () => {
  test('a bare wildcard is meant at any depth', () =>
    expectOwners('- tester: *.spec.ts\n- api-dev: src/** (except *.spec.ts)', {
      'src/deep/a.spec.ts': 'tester',
      'a.spec.ts': 'tester',
      'src/deep/a.ts': 'api-dev',
    }));

  test('an exception, and files spelt out, are inside the folder before them', () =>
    expectOwners('| Agent | Owns |\n|-|-|\n| web | OWN `apps/web/` EXCEPT `package.json`. Files: `src/main.ts` |', {
      'apps/web/package.json': '',
      'apps/web/src/main.ts': 'web',
      'src/main.ts': '',
    }));

  test('a file name stands beside the file before it, unless it belongs at the root', () =>
    expectOwners('api-dev owns `test/unit/a.py`, `b.py` and `README.md`', {
      'test/unit/b.py': 'api-dev',
      'b.py': '',
      'README.md': 'api-dev',
    }));

  test('items are inside the folder above them', () =>
    expectOwners('## api-dev\nOwns these files in `src/api/`:\n- `cart.ts`', {
      'src/api/cart.ts': 'api-dev',
      'cart.ts': '',
    }));

  test('brackets, braces and underscores stay as written', () =>
    expectOwners('ui-dev owns app/(shop)/[id]/page.tsx, pkg/__init__.py and lib/{a, b}.ts', {
      'app/(shop)/[id]/page.tsx': 'ui-dev',
      'pkg/__init__.py': 'ui-dev',
      'lib/b.ts': 'ui-dev',
    }));

  test('routes, addresses, commands and products are no paths', () => {
    const { plan } = imported(
      '## api-dev\nOwns: `src/api/`, `/login`, `http://localhost/a.json`, `npm run a/b`, Node.js, CI/CD',
    );
    expect(plan.streams[0].files.map(({ pattern }) => pattern)).toEqual(['src/api/**']);
  });

  test('a path outside the repository is listed', () => {
    expect(
      imported('## api-dev\nOwns:\n- src/api/\n- ../other/a.ts\n- /home/me/b.ts').unplaced.map(({ line }) => line),
    ).toEqual([4, 5]);
  });
});

describe('what is withheld', () => {
  test('a ban inside a lane is carved out', () =>
    expectOwners('api-dev owns src/**; do not touch src/ui/** or *.test.ts', {
      'src/a.ts': 'api-dev',
      'src/ui/a.ts': '',
      'src/a.test.ts': '',
    }));

  test('a lane inside a ban stays', () =>
    expectOwners('## tester\nOwns: test/, src/a.test.ts\nMust not edit: src/**', { 'src/a.test.ts': 'tester' }));

  test('a ban spares its own exception', () =>
    expectOwners('## tester\nOwns: test/, .coveragerc\nMust not edit: any source (*.py, except test/)', {
      'test/a.py': 'tester',
    }));

  test('a ban counts in a document that only resembles a plan', () =>
    expectOwners('### Stream 1: API\nOwner: ann\nFiles: src/\n\nDo not touch:\n- src/ui/', {
      'src/a.ts': 'ann',
      'src/ui/a.ts': '',
    }));

  test('a path that a wider exception takes away is listed', () => {
    const { unplaced } = imported('## api-dev\nOwns:\n- src/\n- src/ui/cart.ts\n\nDo not touch: src/ui/');
    expect(unplaced).toMatchObject([{ line: 4, reason: 'src/ui/cart.ts is given to api-dev, but also withheld' }]);
  });

  test('what nobody may edit is carved out', () =>
    expectOwners('api-dev owns src/. No agent owns `src/legacy/`.', { 'src/legacy/a.ts': '', 'src/a.ts': 'api-dev' }));

  test.each([
    '(shared, read-only)',
    '— shared types (READ ONLY)',
    '(shared — do not modify)',
    '(owned by ui-dev)',
    '— for reference',
  ])('a task does not own a listed file marked %s', (note) => {
    const task = `## Task: Login\n### Owned Files\n- src/login.ts — the form\n- src/types.ts ${note}\n### Out of Scope\n- src/signup.ts`;
    expectOwners(task, { 'src/login.ts': 'Login', 'src/types.ts': '', 'src/signup.ts': '' });
  });

  test("a task's interface contract names what it imports", () =>
    expectOwners(
      '## Objective\nLogin.\n## Owned Files\n- src/login.ts\n## Interface Contract\n- Import User from src/types.ts',
      {
        'src/login.ts': 'implementer-1',
        'src/types.ts': '',
      },
    ));

  test("words after an arrow in a teammate's section are no new owner", () =>
    expectOwners('## Ann\nOwns: src/\n\nFirst day:\n- lib/a.py → smoke test\n## Bob\nOwns: web/', {
      'lib/a.py': '',
      'src/a.py': 'Ann',
    }));

  test('a note about others withholds nothing', () =>
    expectOwners('## api-dev\nOwns (others must not edit):\n- src/api/ (read-only for others)', {
      'src/api/a.ts': 'api-dev',
    }));

  test('in a tree, an inner owner is carved out of the outer one', () =>
    expectOwners(
      'shop/\n└── src/  # api-dev\n    ├── ui/  # ui-dev\n    ├── old/  # do not touch\n    └── index.ts  # shared',
      {
        'src/a.ts': 'api-dev',
        'src/ui/a.ts': 'ui-dev',
        'src/old/a.ts': '',
        'src/index.ts': 'lead',
      },
    ));

  test('a table of files that names no owners gives none', () => {
    const { ok, unplaced } = imported('| Path | Purpose |\n|-|-|\n| src/api/ | Routes |\n| src/ui/ | Pages |');
    expect([ok, unplaced.map(({ line }) => line)]).toEqual([false, [3, 4]]);
  });
});

describe('the rest of a plan', () => {
  test('real overlaps are kept for the check to find', () =>
    expectOwners('| Path | Owner |\n|-|-|\n| src/ | ann |\n| src/ui/ | bob |\n| docs/ | ann, bob |', {
      'src/ui/a.ts': 'ann bob',
      'docs/a.md': 'ann bob',
    }));

  test("shared files, the lead's and contracts go to their sections", () =>
    expectOwners(
      '## api-dev\n- src/\n## Lead\n- package.json\n## Shared files\nChange carefully:\n- src/index.ts\n## Contracts\n- src/types.ts',
      { 'package.json': 'lead', 'src/index.ts': 'lead', 'src/types.ts': 'contract', 'src/a.ts': 'api-dev' },
    ));

  test.each(['', 'Do not touch docs/.', 'The writer takes docs/, except docs/old.md.', 'Read docs/.'])(
    'a sentence may call a file shared, whatever comes before it: %s',
    (before) =>
      expectOwners(`api-dev owns src/. ${before}\npackage.json is shared.`, {
        'package.json': 'lead',
        'src/a.ts': 'api-dev',
      }),
  );

  test('fields and prose carry over from lists', () => {
    const { plan } = imported(`**Stream 1: Orders** (api-dev)
- Owned files: src/api/
- Agent type: team-implementer
- Model: Sonnet
- Verify: \`npm test -- api\` passes
- Acceptance criteria:
  - an empty cart is refused
- Keep the old routes.

**Stream 2: Pages** (ui-dev)
- Owned files: src/ui/
- Depends on: Stream 1 (needs the routes)
- Verify: it looks right`);
    expect(plan.streams).toMatchObject([
      {
        name: 'Orders',
        role: 'team-implementer',
        model: 'sonnet',
        check: 'npm test -- api',
        doneWhen: 'an empty cart is refused',
        notes: '> - Keep the old routes.',
      },
      { name: 'Pages', dependencies: [{ stream: 'Orders' }], check: undefined, doneWhen: 'it looks right' },
    ]);
  });

  test('fields carry over from tables', () => {
    const { plan } = imported(`| # | Task | Owner | Files | Blocked by | Check |
|-|-|-|-|-|-|
| 1 | Schema | ann | db/ | — | \`pytest tests/db\` |
| 2 | Routes | bob | api/ | Schema | |
| 3 | Admin | ann | admin/ | 1, 2 | |`);
    expect(plan.streams).toMatchObject([
      { name: 'Schema', owner: 'ann', check: 'pytest tests/db' },
      { name: 'Routes', dependencies: [{ stream: 'Schema' }] },
      { name: 'Admin', owner: 'ann', dependencies: [{ stream: 'Schema' }, { stream: 'Routes' }] },
    ]);
  });

  test('a dependency in a prompt carries over', () => {
    const { plan } = imported('- api-dev: owns src/api/.\n- ui-dev: owns src/ui/. Blocked by api-dev.');
    expect(plan.streams[1].dependencies).toMatchObject([{ stream: 'api-dev' }]);
  });

  test('what is not placed is listed with its line, and is no field', () => {
    const { plan, unplaced, problems, text } = imported(
      '## api-dev\nOwns:\n- src/api/\n- the database\n\n# Notes\nFiles: lib/old.ts',
    );
    expect(unplaced.map(({ line }) => line)).toEqual([4, 7]);
    expect(text).toContain('> - Line 4, it names no path: the database');
    expect([plan.streams.length, problems]).toEqual([1, []]);
  });

  test.each([
    readFileSync('examples/shop/.teamlane/oauth2.team.md', 'utf8'),
    '### Stream 1: Root\nOwner: ann\nFiles: *.ts\n',
    '## Fan-out: Port\n\nEach: legacy/**/*.py\nBrief: Port {files}.\n',
  ])('a plan comes out as it went in: %#', (plan) => expect(importPlan(plan).plan).toBe(plan));
});
