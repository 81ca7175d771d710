import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Drafts } from '../../core/panel/protocol';
import type { Address, Talk, TalkPage, TalkRequest } from '../../core/panel/talk';
import { send, setDraft, useAsker } from '../common/host';
import { Alert, Button } from '../common/parts';
import { Posts } from './posts';

export function TalkRoot({ view, drafts }: { view: TalkPage; drafts: Drafts }): VNode {
  const { teams, talk, draftKey, summons } = view;
  return (
    <main>
      <h1 class="for-readers">Talk</h1>
      {talk ? (
        <>
          <Addressee talk={talk} teams={teams} />
          <Posts key={`${talk.address.team}\n${draftKey}`} talk={talk} />
          <Composer address={talk.address} draftKey={draftKey} text={drafts[draftKey] ?? ''} summons={summons} />
        </>
      ) : (
        <p class="empty faint">
          When a team is running, you can write to it here, and read what its members tell each other.
        </p>
      )}
    </main>
  );
}

function Addressee({ talk: { address, people }, teams }: { talk: Talk; teams: TalkPage['teams'] }): VNode {
  const select = (chosen: Address): void => void send<TalkRequest>({ kind: 'select', address: chosen });
  const left = address.to !== undefined && !people.some(({ name }) => name === address.to);
  return (
    <div class="addressee">
      {teams.length > 1 && (
        <select
          aria-label="Team"
          value={address.team}
          onChange={({ currentTarget }) => select({ team: currentTarget.value })}
        >
          {teams.map(({ key, label }) => (
            <option key={key} value={key}>
              {label}
            </option>
          ))}
        </select>
      )}
      <select
        aria-label="Conversation with"
        value={address.to ?? ''}
        onChange={({ currentTarget }) => select({ team: address.team, to: currentTarget.value || undefined })}
      >
        <option value="">Everyone</option>
        {people.map(({ name, state }) => (
          <option key={name} value={name}>
            {name} · {state === 'permission' ? 'asked permission' : state}
          </option>
        ))}
        {left && <option value={address.to}>{address.to} · gone</option>}
      </select>
    </div>
  );
}

interface ComposerProps extends Pick<TalkPage, 'draftKey' | 'summons'> {
  readonly address: Address;
  readonly text: string;
}

function Composer({ address, draftKey, text, summons }: ComposerProps): VNode {
  const { ask, busy, error } = useAsker<TalkRequest>();
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (summons === 0 || !box.current) return;
    box.current.focus();
    box.current.scrollTop = box.current.scrollHeight;
  }, [summons]);

  const empty = text.trim() === '';
  const submit = (): unknown => empty || ask({ kind: 'send', address, draftKey });
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    submit();
  }
  const label = `Message to ${address.to ?? 'everyone'}`;
  return (
    <div class="composer">
      <Alert text={error} />
      <textarea
        ref={box}
        rows={1}
        aria-label={label}
        placeholder={label}
        value={text}
        readOnly={busy}
        onInput={({ currentTarget }) => setDraft(draftKey, currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <Button look="primary" icon="send" label="Send" disabled={empty} onClick={submit} />
    </div>
  );
}
