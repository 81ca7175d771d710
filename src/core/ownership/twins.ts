import type { Branch, Position } from './glob-index';

/**
 * Most folders of a lane have the same left to match: nothing, or a last segment such as `*.ts`. With one position for
 * them all, a lookup stays in the processor's cache however many patterns there are.
 */
export class Twins<Value> {
  private readonly positions = new Map<string, Position<Value>>();
  private readonly endings = new Map<Branch<Value>, number | undefined>();
  private readonly numbers = new Map<Value | string, number>();

  /** The first position seen that matches just what this one does. */
  firstLike(position: Position<Value>): Position<Value> {
    const endings = position.open.map((branch) => this.endingOf(branch));
    if (endings.includes(undefined)) return position;
    const key = `${this.listed(position.settled)};${endings.join()}`;
    const first = this.positions.get(key) ?? position;
    this.positions.set(key, first);
    return first;
  }

  /** The same number for branches that end alike. Undefined if more than one segment may follow. */
  private endingOf(branch: Branch<Value>): number | undefined {
    if (this.endings.has(branch)) return this.endings.get(branch);
    const children = [...(branch.children ?? [])];
    const describe = ([segment, { repeats, values, andBelow }]: [string, Branch<Value>]): string =>
      `${repeats};${this.listed(values)};${this.listed(andBelow)};${segment}`;
    const ending = children.some(([, child]) => child.children)
      ? undefined
      : this.numberOf([describe(['', branch]), ...children.map(describe)].join('/'));
    this.endings.set(branch, ending);
    return ending;
  }

  private listed(values: readonly Value[] = []): string {
    return values.map((value) => this.numberOf(value)).join();
  }

  private numberOf(thing: Value | string): number {
    const number = this.numbers.get(thing) ?? this.numbers.size;
    this.numbers.set(thing, number);
    return number;
  }
}
