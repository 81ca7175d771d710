import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { BadInput, TeamlaneError } from '../../core/errors';

export interface GitOptions {
  readonly input?: string | Uint8Array;
  readonly env?: Readonly<Record<string, string>>;
  /** Exit statuses that are an answer rather than a failure, such as 1 from `check-ignore`. */
  readonly accept?: readonly number[];
}

/** Git sets these for its hooks. They would aim a call that is meant for a submodule at the repository around it. */
const NO_PLACE = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };

/**
 * Runs git's plumbing, which needs what simple-git lacks: standard input, a private index, and no pause after a
 * command that prints nothing. Paths are literal, never patterns, and the person's index is not refreshed.
 */
export function gitBytes(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<Buffer> {
  const env = { ...process.env, ...NO_PLACE, GIT_OPTIONAL_LOCKS: '0', GIT_LITERAL_PATHSPECS: '1', ...options.env };
  return new Promise((resolve, reject) => {
    const child = execFile(
      'git',
      args,
      { cwd, env, encoding: 'buffer', maxBuffer: Infinity, windowsHide: true },
      (error, stdout, stderr) => {
        if (!error || options.accept?.includes(Number(error.code))) resolve(stdout);
        else if (error.code === 'ENOENT') reject(whatIsMissing(cwd));
        else
          reject(
            new TeamlaneError(
              'git.failed',
              `git ${commandOf(args)} failed: ${stderr.toString().trim() || error.message}`,
            ),
          );
      },
    );
    // Git may exit before reading; its status tells why.
    child.stdin?.on('error', () => {}).end(options.input);
  });
}

/** Node gives one error for a missing program and a missing folder. */
function whatIsMissing(cwd: string): BadInput {
  return existsSync(cwd)
    ? new BadInput('git.missing', `Cannot run git in ${cwd}. Install git and put it on PATH.`)
    : new BadInput('git.no-folder', `The folder ${cwd} does not exist.`);
}

function commandOf(args: readonly string[]): string | undefined {
  return args[0] === '-c' ? commandOf(args.slice(2)) : args[0];
}

/** The output as text, without its last newline. */
export async function git(cwd: string, args: readonly string[], options?: GitOptions): Promise<string> {
  return (await gitBytes(cwd, args, options)).toString().replace(/\n$/, '');
}

/** The fields of a command that was given `-z`. */
export async function gitFields(cwd: string, args: readonly string[], options?: GitOptions): Promise<string[]> {
  return (await gitBytes(cwd, args, options)).toString().split('\0').slice(0, -1);
}
