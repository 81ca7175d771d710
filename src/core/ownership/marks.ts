// What the editor shows on a file: whose it is, by the run's lanes or else by CODEOWNERS.
import { CONTRACT_LOOK, paletteOf, SHARED_LOOK, type OwnerLook } from '../board/palette';
import { holderOf, type Holder } from '../run/holders';
import type { Run } from '../run/state';
import { ownersOf, streamsOf } from '../run/streams';
import { count, listOf } from '../words';
import type { Codeowners } from './codeowners';
import type { RepoPath } from './repo-path';

export interface Mark extends Partial<OwnerLook> {
  /** A word or two, for the status bar. */
  readonly label: string;
  readonly tooltip: string;
}

export interface Marks {
  markOf(path: RepoPath, isFolder: boolean): Mark | undefined;
  /** `line` is where the plan or CODEOWNERS first says so. */
  legend(): (Mark & { readonly line?: number })[];
}

export function marksOfRun(run: Run): Marks {
  const { plan } = run;
  const palette = paletteOf(run.owners);
  return {
    markOf: (path, isFolder) => markOfHolder(holderOf(run, isFolder ? newFileIn(path) : path), palette),
    legend: () => [
      ...ownersOf(plan).map((owner) => {
        const streams = streamsOf(plan, owner);
        return {
          ...palette.get(owner),
          label: owner,
          tooltip: listOf(streams.map(({ name }) => name)),
          line: streams[0]?.line,
        };
      }),
      ...plan.contracts
        .slice(0, 1)
        .map(({ line }) => ({ ...CONTRACT_LOOK, label: 'contract', tooltip: 'Changed only on request', line })),
      ...plan.shared
        .slice(0, 1)
        .map(({ line }) => ({ ...SHARED_LOOK, label: 'shared', tooltip: 'Kept by the lead', line })),
    ],
  };
}

export function marksOfCodeowners({ rules, ruleFor }: Codeowners): Marks {
  const palette = paletteOf(rules.flatMap(({ owners }) => owners.slice(0, 1)));
  return {
    markOf(path, isFolder) {
      const { owners = [], line } = ruleFor(isFolder ? newFileIn(path) : path) ?? {};
      const [first] = owners;
      if (first === undefined) return undefined;
      const label = owners.length > 1 ? `${first} +${owners.length - 1}` : first;
      const { color, badge } = palette.get(first) ?? {};
      return { color, badge, label, tooltip: `Owned by ${listOf(owners)} (CODEOWNERS, line ${line})` };
    },
    legend: () =>
      [...palette].map(([owner, look]) => {
        const own = rules.filter(({ owners }) => owners[0] === owner);
        return { ...look, label: owner, tooltip: count(own.length, 'rule'), line: own[0]?.line };
      }),
  };
}

/** A folder is marked like any new file in it would be. */
function newFileIn(folder: RepoPath): RepoPath {
  return (folder === '' ? '…' : `${folder}/…`) as RepoPath;
}

function markOfHolder(holder: Holder, palette: ReadonlyMap<string, OwnerLook>): Mark | undefined {
  switch (holder.kind) {
    case 'lane': {
      const { owner, stream, done } = holder;
      const tooltip = `Owned by ${owner}${stream === owner ? '' : ` (${stream})`}${done ? ', done and passed to the lead' : ''}`;
      // Nearly every file comes this way, and a spread would cost more than finding its owner did.
      const { color, badge } = palette.get(owner) ?? {};
      return { color, badge, label: owner, tooltip };
    }
    case 'contract': {
      const { state } = holder.state;
      const how = { locked: 'locked', draft: `being drafted by ${holder.editor}`, open: `open for ${holder.editor}` };
      return { ...CONTRACT_LOOK, label: `${state} contract`, tooltip: `Contract, ${how[state]}` };
    }
    case 'shared': {
      const { borrower } = holder;
      if (borrower === undefined) return { ...SHARED_LOOK, label: 'shared', tooltip: 'Shared file, kept by the lead' };
      return { ...palette.get(borrower), label: `lent to ${borrower}`, tooltip: `Shared file, lent to ${borrower}` };
    }
    case 'generated':
      return { label: 'generated', tooltip: "Generated: anyone's commands may rewrite it" };
    case 'unowned':
      return undefined;
  }
}
