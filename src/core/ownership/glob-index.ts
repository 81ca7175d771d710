import { GLOBSTAR, hasWildcard, literalEnds, segmentMatcher, type Glob } from './glob';

/** How far the globs have come at a folder. */
interface Position<Value> {
  /** The branches that a name in the folder may follow. */
  readonly open: readonly Branch<Value>[];
  /** The values of globs that match everything below. */
  readonly settled: readonly Value[];
}

/** Wild segments, filed under the literal text that they start or end with. */
interface WildGroup {
  readonly atStart: boolean;
  readonly length: number;
  readonly segments: Map<string, WildSegment[]>;
}

interface WildSegment {
  readonly segment: string;
  matches(this: void, name: string): boolean;
}

/** A node in the tree of the globs' segments. */
interface Branch<Value> {
  /** It stands for `**`, so any name leads back to it. */
  readonly repeats: boolean;
  /** Of the globs that end here. */
  values: Value[] | undefined;
  /** Of the globs that end here with `**`. */
  andBelow: Value[] | undefined;
  children: Map<string, Branch<Value>> | undefined;
  groups: WildGroup[] | undefined;
}

const MOST_FOLDERS = 20_000;
/** A longer one is walked in a loop, rather than by recursion through each folder above it. */
const LONGEST_FOLDER = 1_000;

/** Finds every glob that matches a path. It narrows each name to the few segments that could match it, and tries those. */
export class GlobIndex<Value> {
  private readonly root = newBranch<Value>(false);
  private readonly folders = new Map<string, Position<Value>>();

  add(glob: Glob, value: Value): void {
    const isOpenEnded = glob.at(-1) === GLOBSTAR;
    const branch = (isOpenEnded ? glob.slice(0, -1) : glob).reduce(childOf<Value>, this.root);
    (branch[isOpenEnded ? 'andBelow' : 'values'] ??= []).push(value);
    if (this.folders.size > 0) this.folders.clear();
  }

  /** In no particular order, and perhaps more than once. */
  matches(path: string): readonly Value[] {
    const cut = path.lastIndexOf('/') + 1;
    const { open, settled } = this.positionAt(path.slice(0, cut));
    return open.length === 0 ? settled : follow(open, path.slice(cut)).reduce(withMatches<Value>, settled);
  }

  /** `folder` ends with a slash, unless it is the root. Files share their folders, so each is worked out once. */
  private positionAt(folder: string): Position<Value> {
    const known = this.folders.get(folder);
    if (known) return known;
    if (this.folders.size >= MOST_FOLDERS) this.folders.clear();
    const cut = folder.slice(0, -1).lastIndexOf('/') + 1;
    const position =
      folder === '' || folder.length > LONGEST_FOLDER
        ? folder
            .split('/')
            .slice(0, -1)
            .reduce(descend<Value>, positionOf(enter(this.root, []), []))
        : descend(this.positionAt(folder.slice(0, cut)), folder.slice(cut, -1));
    this.folders.set(folder, position);
    return position;
  }
}

function descend<Value>(from: Position<Value>, name: string): Position<Value> {
  return from.open.length === 0 ? from : positionOf(follow(from.open, name), from.settled);
}

function positionOf<Value>(reached: Branch<Value>[], above: readonly Value[]): Position<Value> {
  const settled = reached.reduce((values, { andBelow }) => withNew(values, andBelow), above);
  return { open: reached.filter(({ children }) => children), settled };
}

function withMatches<Value>(found: readonly Value[], { values, andBelow }: Branch<Value>): readonly Value[] {
  return withNew(withNew(found, values), andBelow);
}

function withNew<Value>(found: readonly Value[], more: readonly Value[] | undefined): readonly Value[] {
  return more ? found.concat(more) : found;
}

/** The branches that a name leads to. */
function follow<Value>(branches: readonly Branch<Value>[], name: string): Branch<Value>[] {
  const reached: Branch<Value>[] = [];
  branches.forEach((branch) => {
    if (branch.repeats) enter(branch, reached);
    if (name !== GLOBSTAR) enter(branch.children?.get(name), reached);
    branch.groups?.forEach(({ atStart, length, segments }) => {
      segments.get(atStart ? name.slice(0, length) : name.slice(-length))?.forEach(({ segment, matches }) => {
        if (segment !== name && matches(name)) enter(branch.children?.get(segment), reached);
      });
    });
  });
  return reached;
}

/** Adds a branch to those reached, along with a `**` after it that so far matches nothing. */
function enter<Value>(branch: Branch<Value> | undefined, reached: Branch<Value>[]): Branch<Value>[] {
  if (!branch || (branch.repeats && reached.includes(branch))) return reached;
  reached.push(branch);
  return enter(branch.children?.get(GLOBSTAR), reached);
}

function childOf<Value>(parent: Branch<Value>, segment: string): Branch<Value> {
  let child = (parent.children ??= new Map<string, Branch<Value>>()).get(segment);
  if (!child) {
    parent.children.set(segment, (child = newBranch(segment === GLOBSTAR)));
    if (!child.repeats && hasWildcard(segment)) fileUnder((parent.groups ??= []), segment);
  }
  return child;
}

function fileUnder(groups: WildGroup[], segment: string): void {
  const { prefix, suffix } = literalEnds(segment);
  const atStart = prefix.length >= suffix.length;
  const key = atStart ? prefix : suffix;
  let group = groups.find((each) => each.atStart === atStart && each.length === key.length);
  if (!group) groups.push((group = { atStart, length: key.length, segments: new Map() }));
  group.segments.set(key, [...(group.segments.get(key) ?? []), { segment, matches: segmentMatcher(segment) }]);
}

function newBranch<Value>(repeats: boolean): Branch<Value> {
  return { repeats, values: undefined, andBelow: undefined, children: undefined, groups: undefined };
}
