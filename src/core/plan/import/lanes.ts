import { groupBy } from '../../group-by';
import { Comparer } from './areas';
import type { Claim, Unplaced } from './claims';
import { type Grant, grantsOf } from './grants';
import { mayBeRelative } from './patterns';
import type { Roster } from './roster';
import { grants, type Stance } from './stances';
import { COMMON_FOLDER, LEAD_NAMES } from './vocabulary';

export interface Owned extends Grant {
  readonly owner: string;
  readonly except: readonly Grant[];
}

export interface Lanes {
  /** Whatever is said of a path, believed or not. */
  readonly all: readonly Grant[];
  readonly owned: readonly Owned[];
  readonly shared: readonly Grant[];
  readonly contracts: readonly Grant[];
  readonly generated: readonly Grant[];
  readonly unplaced: readonly Unplaced[];
}

const ONE_FILE = /^[^*?]*\.\w+$/;

/** Weighs the claims against each other. Whatever stays in doubt is given to nobody, and reported. */
export function settleLanes(claims: readonly Claim[], roster: Roster): Lanes {
  const compare = new Comparer();
  const read = claims.map((claim) => grantsOf(claim, roster));
  const all = read.flat();
  const given = believed(all, compare);
  const owned = carved(
    given.filter((grant) => !isLeads(grant)),
    all,
    compare,
  );

  // These are carved out of every lane, so one that holds a lane would swallow it.
  const beside = (some: readonly Grant[]): Grant[] =>
    some.filter(({ area }) => !owned.some((grant) => compare.holds(area, grant.area)));
  const shared = beside([...having(all, 'shared'), ...given.filter(isLeads)]);
  const generated = beside(having(all, 'generated'));
  const contracts = beside(having(all, 'contract')).filter(({ area }) => ONE_FILE.test(area.pattern));

  const reasonFor = explainer(owned, [...shared, ...generated, ...contracts], new Set(given), compare);
  const unreadable = claims.filter(({ stance }, index) => grants(stance) && read[index]?.length === 0);
  const unplaced = [
    ...unreadable.map(({ line, path }) => ({ line, reason: `${path} is no path in the repository` })),
    ...all.map((grant) => ({ line: grant.line, reason: reasonFor(grant) ?? '' })).filter(({ reason }) => reason),
  ];
  return { all, owned, shared, contracts, generated, unplaced };
}

/** A label beats a bare list. An instruction counts only where nothing firmer speaks of the teammate or the path. */
function believed(all: readonly Grant[], compare: Comparer): Grant[] {
  const attributed = all.filter(({ owner }) => owner !== undefined);
  const ownersIn = (some: readonly Grant[]): Set<string | undefined> => new Set(some.map(({ owner }) => owner));
  const labelled = having(attributed, 'own', 'files');
  const withLabel = ownersIn(labelled);
  const stated = [...labelled, ...having(attributed, 'list').filter(({ owner }) => !withLabel.has(owner))];
  const withStatement = ownersIn(stated);
  const instructed = having(attributed, 'write', 'spared').filter(
    (grant) =>
      !withStatement.has(grant.owner) && !isLeads(grant) && !stated.some(({ area }) => compare.meets(area, grant.area)),
  );
  return [...stated, ...instructed].sort((one, other) => one.line - other.line);
}

/** Takes out of each grant what its owner must not touch. A grant that is narrower than a ban stands. */
function carved(given: readonly Grant[], all: readonly Grant[], compare: Comparer): Owned[] {
  const bans = groupBy(having(all, 'deny', 'except', 'doubted'), ({ owner }) => owner);
  const spared = groupBy(having(all, 'spared'), ({ line }) => line);
  const inTrees = all.filter(({ nested, stance, owner }) => nested && (stance === 'deny' || (grants(stance) && owner)));
  return given.flatMap(({ owner = '', ...grant }) => {
    const own = bans.get(owner) ?? [];
    if (own.some(({ area, stance }) => stance !== 'doubted' && area.pattern === grant.area.pattern)) return [];
    const spares = ({ line }: Grant): boolean =>
      spared.get(line)?.some(({ area }) => compare.holds(area, grant.area)) ?? false;
    const others = [
      ...(bans.get(undefined) ?? []),
      ...(grant.nested ? inTrees.filter((inner) => inner.owner !== owner) : []),
    ];
    const except = [
      ...own.filter((ban) => compare.meets(ban.area, grant.area) && !spares(ban)),
      ...others.filter(({ area }) => compare.holds(grant.area, area)),
    ];
    return { ...grant, owner, except: except.filter(({ area }) => !compare.holds(area, grant.area)) };
  });
}

/** Tells why a grant did not reach the plan. Paths that are only read or banned need no place in it. */
function explainer(
  owned: readonly Owned[],
  apart: readonly Grant[],
  given: ReadonlySet<Grant>,
  compare: Comparer,
): (grant: Grant) => string | undefined {
  const placed = [...owned, ...apart];
  const ownersOf = groupBy(placed, ({ area }) => area.pattern);
  const withFolders = new Set(owned.filter(({ area }) => !ONE_FILE.test(area.pattern)).map(({ owner }) => owner));
  const exceptions = new Map(
    [...groupBy(owned, ({ owner }) => owner)].map(([owner, own]) => [
      owner,
      [...new Set(own.flatMap(({ except }) => except))],
    ]),
  );
  const strays = new Set([...given].filter((grant, at, all) => mayBeBeside(grant, all[at - 1])));
  const leftOut = new Set([...exceptions.values()].flat());
  return (grant) => {
    const { stance, owner = '', path, area } = grant;
    const excepted = exceptions.get(owner) ?? [];
    if (stance === 'deny' && grant.listed && owner) return `${path} is listed as owned, but marked as not to be edited`;
    if (stance === 'except') return leftOut.has(grant) ? undefined : `the exception ${path} is in no lane`;
    if (leftOut.has(grant) && stance === 'doubted')
      return `it is not clear who owns ${path}, so it is left out of the lane`;
    const holder =
      !given.has(grant) && owned.find((each) => isUnsettling(grant, each) && isInLane(grant, each, compare));
    if (holder) return `${path} stays in ${holder.owner}'s lane, whatever this says of it`;
    if (stance === 'deny') {
      const isAdrift =
        mayBeRelative(path) && withFolders.has(owner) && ![...given].some((each) => compare.meets(each.area, area));
      return isAdrift ? `${path} is read from the root, where it is in no lane` : undefined;
    }
    if (stance === 'read' || stance === 'spared') return undefined;
    if (given.has(grant)) {
      const stands =
        ownersOf.get(area.pattern)?.some((each) => each.owner === owner) &&
        !excepted.some((ban) => compare.holds(ban.area, area));
      if (stands)
        return strays.has(grant) ? `${path} is read from the root, but may be beside the path before it` : undefined;
      return `${path} is given to ${owner}, but also ${isLeads(grant) ? "holds a teammate's paths" : 'withheld'}`;
    }
    if (ownersOf.has(area.pattern) || placed.some((each) => compare.holds(each.area, area))) return undefined;
    return owner ? `it is not clear that ${owner} owns ${path}` : `${path} has no clear owner`;
  };
}

/** As `views/` is in "shop/models/, views/". */
function mayBeBeside({ path, line, owner }: Grant, before: Grant | undefined): boolean {
  const isLone = mayBeRelative(path) && !COMMON_FOLDER.test(path.split('/')[0] ?? '');
  return isLone && before?.line === line && before.owner === owner && /\/[^*]/.test(before.path);
}

function isInLane({ area }: Grant, lane: Owned, compare: Comparer): boolean {
  return compare.holds(lane.area, area) && !lane.except.some((each) => compare.holds(each.area, area));
}

/** A path in a lane is spoken of again, and neither to let its owner write it nor to let another read it. */
function isUnsettling({ stance, owner }: Grant, holder: Owned): boolean {
  if (stance === 'unknown' || stance === 'doubted') return true;
  if (stance === 'read' || stance === 'deny') return owner === undefined || owner === holder.owner;
  return (stance === 'own' || stance === 'write' || (grants(stance) && owner !== undefined)) && owner !== holder.owner;
}

function having(all: readonly Grant[], ...stances: Stance[]): Grant[] {
  return all.filter(({ stance }) => stances.includes(stance));
}

function isLeads({ owner = '' }: Grant): boolean {
  return LEAD_NAMES.test(owner);
}
