import type { LaunchOptions } from '../../actions/run/start';
import type { DisplayMode } from '../../io/claude/launch';
import type { App } from '../app';
import type { Project } from '../project';
import { setting } from '../settings';

/** What the person's settings say of a launch. */
export function launchOptions(): LaunchOptions {
  const mode = setting<DisplayMode | 'default'>('displayMode');
  return {
    claude: setting<string>('claudePath').trim() || undefined,
    mode: mode === 'default' ? undefined : mode,
    model: setting<string>('defaultModel').trim() || undefined,
  };
}

/** Where to start a lead. It throws what the launch would, so that the person answers no questions in vain. */
export async function pickLaunchable({ projects }: App): Promise<Project | undefined> {
  const project = await projects.pick();
  if (!project) return undefined;
  const [{ requireClaude }, { requireHead }] = await Promise.all([
    import('../../io/claude/launch'),
    import('../../io/git/branch'),
  ]);
  await Promise.all([requireClaude(launchOptions().claude), requireHead(project.repository)]);
  return project;
}
