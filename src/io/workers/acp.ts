import {
  client,
  ndJsonStream,
  PROTOCOL_VERSION,
  RequestError,
  type ClientContext,
  type PromptResponse,
  type SessionConfigOption,
} from '@agentclientprotocol/sdk/unstable';
import { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { namesQuota, type WorkerOutcome } from '../../core/dispatch/worker';
import { listOf } from '../../core/words';
import { answerPermission } from './acp-permissions';
import { Transcript } from './acp-transcript';
import type { Driver, Job } from './driver';

const MAX_TURNS = 5;
const CARRY_ON = 'That is not permitted, and nobody is here to ask. Finish the task without it.';
/** Modes, by Codex's and Gemini's names, in which the agent asks us before it goes beyond the worktree. */
const READING_MODES = ['read-only', 'default'];
const WRITING_MODES = ['workspace-write', 'default'];

/** An agent that speaks the Agent Client Protocol on its standard input and output. */
export const acpAgent: Driver = {
  maxOutputBytes: 128 * 2 ** 20,
  launch: ({ worker }) => ({ command: worker.command }),
  async converse(tree, job) {
    const transcript = new Transcript();
    const app = client({ name: 'teamlane' })
      .onRequest('session/request_permission', ({ params }) => answerPermission(params, job))
      .onNotification('session/update', ({ params: { update } }) => {
        transcript.add(update);
        if (/^(agent_|tool_call)/.test(update.sessionUpdate) && transcript.error === undefined) job.onStarted();
      });
    const stream = ndJsonStream(Writable.toWeb(tree.stdin), Readable.toWeb(tree.stdout) as ReadableStream<Uint8Array>);
    const turn = app.connectWith(stream, (agent) => takeTurns(agent, job));
    const outcome = await Promise.race([
      turn.then((turns) => outcomeOf(turns, transcript), outcomeOfError),
      tree.ended.then(() => undefined),
    ]);
    // A program that is on its way out has an exit status to tell.
    if (!outcome) await Promise.race([tree.ended, sleep(1000, undefined, { ref: false })]);
    tree.cancel();
    return outcome;
  },
};

async function takeTurns(agent: ClientContext, { worker, cwd, prompt, readOnly }: Job): Promise<PromptResponse[]> {
  await agent.request('initialize', { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} });
  const { sessionId, modes, configOptions } = await agent.request('session/new', { cwd, mcpServers: [] });
  const modeId = (readOnly ? READING_MODES : WRITING_MODES).find((id) =>
    modes?.availableModes.some((mode) => mode.id === id),
  );
  if (modeId && modeId !== modes?.currentModeId) await agent.request('session/set_mode', { sessionId, modeId });
  const { model } = worker;
  if (model) {
    const option = configOptions?.find(({ category }) => category === 'model');
    const choice = option
      ? agent.request('session/set_config_option', { sessionId, configId: option.id, value: model })
      : agent.request('session/set_model', { sessionId, modelId: model });
    await choice.catch((error: unknown) => {
      throw error instanceof RequestError ? new RequestError(error.code, refusalOf(model, option), error.data) : error;
    });
  }
  const ask = (text: string): Promise<PromptResponse> =>
    agent.request('session/prompt', { sessionId, prompt: [{ type: 'text', text }] });
  const turns = [await ask(prompt)];
  // Codex ends its turn at a refusal, and waits to hear what to do instead.
  while (turns.at(-1)?.stopReason === 'cancelled' && turns.length < MAX_TURNS) turns.push(await ask(CARRY_ON));
  return turns;
}

function refusalOf(model: string, option: SessionConfigOption | undefined): string {
  const choices = option?.type === 'select' ? option.options : [];
  const offered = choices.flatMap((each) => ('options' in each ? each.options : [each])).map(({ value }) => value);
  return `It does not take "Model: ${model}".${offered.length > 0 ? ` It offers ${listOf(offered, 12)}.` : ''}`;
}

function outcomeOf(turns: readonly PromptResponse[], { message, error }: Transcript): WorkerOutcome {
  const stopReason = turns.at(-1)?.stopReason;
  const tokens = turns.reduce((sum, turn) => sum + tokensOf(turn), 0) || undefined;
  if (error !== undefined) return { outcome: 'failed', message: error, tokens };
  if (stopReason === 'end_turn') return { outcome: 'finished', message, tokens };
  return { outcome: 'failed', message: `It stopped early: ${stopReason}.\n${message}`.trim(), tokens };
}

function tokensOf({ usage, _meta }: PromptResponse): number {
  const gemini = (_meta?.quota as { token_count?: Record<string, number> } | undefined)?.token_count;
  return usage?.totalTokens ?? (gemini?.input_tokens ?? 0) + (gemini?.output_tokens ?? 0);
}

/** Anything but the agent's own error is a broken connection, which the way that its process ended explains better. */
function outcomeOfError(error: unknown): WorkerOutcome | undefined {
  if (!(error instanceof RequestError)) return undefined;
  const whole = error.data ? `${error.message} ${JSON.stringify(error.data)}` : error.message;
  const inWords = (error.data as { message?: unknown } | null | undefined)?.message;
  const message = typeof inWords === 'string' ? inWords : whole;
  // The protocol has no code for a spent quota. Gemini passes on HTTP's, and Codex names it in the error's data.
  return { outcome: error.code === 429 || namesQuota(whole) ? 'quota-spent' : 'failed', message };
}
