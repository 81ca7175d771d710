import { groupBy } from '../../group-by';
import type { Actor, Claim } from './claims';
import { keyOf, type Name } from './names';

/** Settles which names are teammates, and which of them are the same one. */
export class Roster {
  /** Every way in which a teammate is written. */
  readonly names: string[] = [];
  /** Plain names with no path at all, in a list of plain names that are teammates. */
  readonly idle: ReadonlySet<Actor>;
  private readonly owners = new Map<string, string>();
  private readonly accepted = new Set<Actor>();

  constructor(actors: readonly Actor[], claims: readonly Claim[]) {
    const given = claims.filter(
      ({ stance, about }) => ['own', 'files', 'list'].includes(stance) && about?.is !== 'named',
    );
    const listing = new Set(given.map(({ actor }) => actor));
    const owning = new Set(given.filter(({ stance }) => stance === 'own').map(({ actor }) => actor));
    const firm = actors.filter((actor) => actor.name.sure || owning.has(actor));
    const subjects = claims.flatMap(({ about, stance, actor }) =>
      about?.is === 'named' &&
      (stance === 'own' || stance === 'write' || stance === 'files') &&
      (!actor || (about.name.sure && !actor.name.sure))
        ? [about.name]
        : [],
    );
    const unsure = actors.filter((actor) => listing.has(actor) && !actor.name.sure && !owning.has(actor));
    const chosen = [
      ...firm,
      ...likelyOwners(
        unsure,
        firm.filter((actor) => listing.has(actor)),
      ),
    ];

    // "Teammate 1: api-dev" goes first, so that a bare "Teammate 1" above it means the same.
    const names = [...chosen.map(({ name }) => name), ...subjects];
    for (const name of names) if (name.alias !== undefined && name.alias !== name.owner) this.learn(name);
    for (const name of names) this.learn(name);
    for (const actor of chosen) this.accepted.add(actor);

    const lists = new Set(chosen.filter(({ name }) => !name.sure).map(({ parent }) => parent));
    const busy = new Set(claims.map(({ actor }) => actor));
    this.idle = new Set(
      actors.filter((actor) => lists.has(actor.parent) && !busy.has(actor) && this.ownersOf(actor).length === 0),
    );
  }

  /** The teammates that a section is about: none if its name proves to be a mere heading. */
  ownersOf(actor: Actor): string[] {
    return this.accepted.has(actor) || this.owners.has(keyOf(actor.name.owner)) ? this.find(actor.name.owner) : [];
  }

  /** "alice & bob" is two teammates when each is one elsewhere. */
  find(name: string): string[] {
    const parts = name.split(/[&+/]| and /).map((part) => this.owners.get(keyOf(part)));
    if (parts.length > 1 && parts.some(Boolean)) return parts.every((part) => part !== undefined) ? parts : [];
    const owner = this.owners.get(keyOf(name));
    return owner === undefined ? [] : [owner];
  }

  private learn({ owner, alias, title, stream }: Name): void {
    this.names.push(owner, alias ?? '');
    const aliased = alias !== undefined && !stream && /\s/.test(owner) ? this.owners.get(keyOf(alias)) : undefined;
    const known = this.owners.get(keyOf(owner)) ?? aliased ?? owner;
    for (const name of [owner, alias, stream ? title : undefined]) {
      if (name !== undefined && !this.owners.has(keyOf(name))) this.owners.set(keyOf(name), known);
    }
  }
}

/**
 * A plain heading above a list of paths is an owner only among its like: there are several side by side, no surer
 * statement of ownership competes with them, and it is no label that recurs from section to section.
 */
function likelyOwners(unsure: readonly Actor[], firm: readonly Actor[]): Actor[] {
  const groups = groupBy(unsure, ({ parent }) => parent);
  const firmGroups = groupBy(firm, ({ parent }) => parent);
  const byName = groupBy(unsure, ({ name }) => keyOf(name.owner));
  const recurring = new Set(
    [...byName.values()].filter((same) => same.some(({ parent }) => parent !== same[0]?.parent)).flat(),
  );
  return [...groups].flatMap(([parent, group]) => {
    const beside = firmGroups.get(parent)?.length ?? 0;
    const likely = beside > 0 ? group.length >= beside : firm.length === 0 && group.length > 1;
    return likely ? group.filter((actor) => !recurring.has(actor)) : [];
  });
}
