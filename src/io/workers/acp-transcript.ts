import type { SessionUpdate } from '@agentclientprotocol/sdk/unstable';

const MAX_MESSAGE_CHARACTERS = 64 * 1024;

/** What is kept of an agent's updates. */
export class Transcript {
  private text = '';
  private lastChunk = '';
  private broken = false;

  add(update: SessionUpdate): void {
    if (update.sessionUpdate === 'tool_call') this.text = this.lastChunk = '';
    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text') {
      this.lastChunk = update.content.text.slice(-MAX_MESSAGE_CHARACTERS);
      this.text = (this.text + this.lastChunk).slice(-MAX_MESSAGE_CHARACTERS);
    }
    const status = (update._meta?.codex as { threadStatus?: { type?: string } } | undefined)?.threadStatus?.type;
    if (status === 'systemError' || status === 'active') this.broken = status === 'systemError';
  }

  /** What it said after its last tool call. */
  get message(): string {
    return this.text.trim();
  }

  /** Codex ends a turn that its model's service broke off like any other, with the error as its last words. */
  get error(): string | undefined {
    return this.broken ? this.lastChunk.trim() : undefined;
  }
}
