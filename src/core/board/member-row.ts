import { baseName } from '../ownership/repo-path';
import { LEAD } from '../plan/model';
import type { MemberView } from './board';
import type { OwnerLook } from './palette';
import { BAD, fitted, stacked, tokensText, WARNING, type Row } from './row';

export const MEMBER_STATES: Record<
  MemberView['state'],
  { text: string; joiner?: string; icon: string; color?: string }
> = {
  working: { text: 'working', joiner: ' on ', icon: 'pulse' },
  running: { text: 'running', icon: 'account' },
  idle: { text: 'idle', icon: 'account' },
  blocked: { text: 'blocked', joiner: ' on ', icon: 'debug-pause' },
  waiting: { text: 'waiting', joiner: ' for ', icon: 'question', color: WARNING },
  // It stays true when the person has answered, which cannot always be seen.
  permission: { text: 'asked permission', joiner: ': ', icon: 'question', color: WARNING },
  stopped: { text: 'stopped', icon: 'sign-out' },
  gone: { text: 'gone', icon: 'debug-disconnect', color: BAD },
};

export function memberRow(member: MemberView, team: string, look: OwnerLook | undefined): Row {
  const { name, state, detail, file, role, model, readOnly } = member;
  const { text, joiner = ': ', icon, color = look?.color } = MEMBER_STATES[state];
  const standing = detail ? text + joiner + detail : text;
  // The icon says that it works.
  const headline =
    state === 'working' && detail ? (file ? `editing ${baseName(file)}` : `running ${detail}`) : standing;
  const tokens = tokensText(member.tokens);
  return {
    id: `member:${name}`,
    label: name,
    description: fitted(name, headline, readOnly && 'read-only', tokens, model),
    tooltip: stacked(
      `${name}: ${standing}`,
      name === LEAD && 'The conversation that you type in.',
      role && `Role: ${role}`,
      readOnly && 'Read-only',
      model && `Model: ${model}`,
      tokens,
    ),
    icon,
    color,
    context: `member.${state}`,
    click: 'showActivity',
    about: { team, member },
  };
}
