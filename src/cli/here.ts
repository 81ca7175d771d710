import { relative, resolve } from 'node:path';
import { requirePerson } from '../actions/person';
import { shellQuote } from '../core/words';
import { requireRepository, type Repository } from '../io/git/repository';
import { Store } from '../io/journal/store';

/** The work tree of the current folder. */
export function storeHere(): Store {
  return new Store(requireRepository(process.cwd()));
}

/** The same, for a command that decides or speaks as the person. `what` is like "approve a plan". */
export function storeForPerson(what: string): Store {
  requirePerson(what);
  return storeHere();
}

/** A path from the root, as an argument of a command that is typed here. */
export function typedHere({ root }: Repository, path: string): string {
  const typed = relative(process.cwd(), resolve(root, path));
  return shellQuote(typed.startsWith('-') ? `./${typed}` : typed);
}
