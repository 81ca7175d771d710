import fc from 'fast-check';
import { expect, test } from 'vitest';
import { segmentMatcher, type Glob } from '../../../src/core/ownership/glob';
import { GlobIndex } from '../../../src/core/ownership/glob-index';

function fits([segment, ...rest]: Glob, names: string[]): boolean {
  if (segment === undefined) return names.length === 0;
  if (segment === '**') return fits(rest, names) || (names.length > 0 && fits([segment, ...rest], names.slice(1)));
  const matches = (name: string) => (segment.includes('*') ? segmentMatcher(segment)(name) : name === segment);
  return names.length > 0 && matches(names[0]) && fits(rest, names.slice(1));
}

const listOf = (...words: string[]) => fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 4 });

test('one index answers path after path as the globs would one by one', () => {
  const rules = fc.array(fc.tuple(listOf('a', 'b', 'c', '*', '**', '*.ts', '*.md'), fc.nat(1)), { maxLength: 8 });
  const paths = fc.array(listOf('a', 'b', 'c', 'x.ts', 'x.md'), { minLength: 40, maxLength: 40 });
  const property = fc.property(rules, paths, (rules, paths) => {
    const index = new GlobIndex<number>();
    for (const [glob, value] of rules) index.add(glob, value);
    expect(paths.map((names) => new Set(index.matches(names.join('/'))))).toEqual(
      paths.map((names) => new Set(rules.filter(([glob]) => fits(glob, names)).map(([, value]) => value))),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
