import type { Stance } from './stances';
import type { Name } from './names';
import type { Entry } from './outline';
import type { Speaker } from './subjects';
import type { Field } from './vocabulary';

/** All that a document says, before names are matched up and doubts settled. */
export interface Findings {
  readonly actors: Actor[];
  readonly claims: Claim[];
  readonly unplaced: Unplaced[];
}

/** A section, a list item or a table row that may be about one teammate. */
export interface Actor {
  readonly name: Name;
  readonly line: number;
  /** Where the last passage of its section starts. */
  end: number;
  /** What it is written under. Numbers such as "Stream 1" are looked up among its neighbours first. */
  readonly parent: Entry;
  readonly fields: { readonly field: Field; readonly text: string; readonly line: number }[];
  /** Its prose, for the brief. */
  readonly notes: Note[];
}

export interface Note {
  readonly text: string;
  readonly line: number;
}

export interface Claim {
  /** As written, but from the root. */
  readonly path: string;
  readonly stance: Stance;
  readonly line: number;
  /** Whose section it is in. */
  readonly actor?: Actor;
  readonly about?: Speaker;
  /** It stands in a list of owned paths, whatever its own note says. */
  readonly listed?: boolean;
  /** It is a line of a tree, where a folder's owner does not get what is marked otherwise inside it. */
  readonly nested?: boolean;
}

export interface Unplaced {
  readonly line: number;
  readonly reason: string;
}
