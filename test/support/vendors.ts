// Gemini CLI and Codex, the real programs, against scripted stand-ins for their models on loopback.
import { once } from 'node:events';
import { createServer, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { installPinned } from '../../scripts/setup/pinned';
import { shellQuote } from '../../src/core/words';
import { scratchFolder, writeFiles } from './repository';

/** The answer to one request for the model. */
export type VendorStep = { write: string; content: string } | { run: string } | { say: string } | 'quota';
/** The service fails the request, with this HTTP status. */
type Fault = { status: number };

interface Vendor {
  pins: Record<string, string>;
  command: (modules: string) => string;
  /** Files in the scratch home, and variables. */
  configure: (url: string, home: string) => { files: Record<string, string>; env: NodeJS.ProcessEnv };
  /** Whether a request is a turn of the agent, rather than housekeeping. */
  isTurn: (url: string, body: string) => boolean;
  answer: (response: ServerResponse, step: VendorStep) => void;
}

const FAKE_KEY = 'not-a-real-key-scripted-model-only';
/** What each scripted answer says that it cost. */
export const TOKENS_PER_ANSWER = 120;

const gemini: Vendor = {
  pins: { '@google/gemini-cli': '0.72.0' },
  command: (modules) => `node ${shellQuote(join(modules, '.bin/gemini'))} --acp`,
  configure: (url, home) => ({
    files: {
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 1 },
        tools: { useRipgrep: false },
      }),
    },
    // It leaves a report of each error in the temporary folder.
    env: { TMPDIR: home, GEMINI_API_KEY: FAKE_KEY, GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_NO_RELAUNCH: 'true' },
  }),
  isTurn: (url) => url.includes(':streamGenerateContent'),
  answer(response, step) {
    if (step === 'quota') {
      const violations = [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel' }];
      const details = [{ '@type': 'type.googleapis.com/google.rpc.QuotaFailure', violations }];
      return refuse(response, { code: 429, status: 'RESOURCE_EXHAUSTED', message: 'Try tomorrow.', details });
    }
    const part =
      'say' in step
        ? { text: step.say }
        : 'run' in step
          ? { functionCall: { name: 'run_shell_command', args: { command: step.run } } }
          : { functionCall: { name: 'write_file', args: { file_path: step.write, content: step.content } } };
    const usageMetadata = { promptTokenCount: 100, candidatesTokenCount: 20, totalTokenCount: TOKENS_PER_ANSWER };
    stream(response, [
      { candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }], usageMetadata },
    ]);
  },
};

const codex: Vendor = {
  pins: { '@agentclientprotocol/codex-acp': '2.13.0' },
  command: (modules) => `node ${shellQuote(join(modules, '.bin/codex-acp'))}`,
  configure: (url) => ({
    files: {
      '.codex/config.toml': `model_provider = "scripted"
model = "gpt-5.5"
check_for_update_on_startup = false
analytics.enabled = false
features = { plugins = false, apps = false }
model_providers.scripted = { name = "Scripted", base_url = "${url}/v1", env_key = "SCRIPTED_KEY", request_max_retries = 0 }
`,
    },
    env: { SCRIPTED_KEY: FAKE_KEY },
  }),
  isTurn: (url, body) => url === '/v1/responses' && !body.includes('generate a very short title'),
  answer(response, step) {
    if (step === 'quota') return refuse(response, { type: 'usage_limit_reached', message: 'Try tomorrow.' });
    const id = crypto.randomUUID();
    const patch = (path: string, content: string) =>
      `*** Begin Patch\n*** Add File: ${path}\n+${content.trimEnd()}\n*** End Patch`;
    const item =
      'say' in step
        ? { type: 'message', role: 'assistant', id, content: [{ type: 'output_text', text: step.say }] }
        : 'run' in step
          ? { type: 'function_call', call_id: id, name: 'exec_command', arguments: JSON.stringify({ cmd: step.run }) }
          : { type: 'custom_tool_call', call_id: id, name: 'apply_patch', input: patch(step.write, step.content) };
    const usage = { input_tokens: 100, output_tokens: 20, total_tokens: TOKENS_PER_ANSWER };
    const deltas = [
      { type: 'response.output_item.added', item: { ...item, content: [] } },
      { type: 'response.output_text.delta', delta: 'say' in step && step.say },
    ];
    stream(response, [
      { type: 'response.created', response: { id } },
      ...('say' in step ? deltas : []),
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id, usage } },
    ]);
  },
};

/** `env` is built from nothing. Its proxy is the scripted model, which lets no request out. Call `stop()`. */
export async function startVendor(
  name: 'gemini' | 'codex',
  steps: (VendorStep | Fault | ((body: string) => VendorStep))[],
) {
  const vendor = { gemini, codex }[name];
  const modules = await installPinned(vendor.pins);
  const requests: { url: string; body: string }[] = [];
  const { url, stop } = await serve(async (request, response) => {
    const turn = { url: request.url ?? '', body: await text(request) };
    if (!vendor.isTurn(turn.url, turn.body)) return void response.writeHead(404).end();
    const step = steps[requests.push(turn) - 1] ?? steps.at(-1) ?? { say: 'Done.' };
    if (typeof step === 'object' && 'status' in step) return refuse(response, { message: 'No.' }, step.status);
    vendor.answer(response, typeof step === 'function' ? step(turn.body) : step);
  });
  const home = scratchFolder(name);
  const { files, env } = vendor.configure(url, home);
  writeFiles(home, files);
  const proxy = { HTTPS_PROXY: url, HTTP_PROXY: url, NO_PROXY: '127.0.0.1' };
  return {
    command: vendor.command(modules),
    env: { PATH: process.env.PATH, HOME: home, LANG: 'C.UTF-8', ...proxy, ...env },
    requests,
    stop,
  };
}

/** A stand-in for Anthropic's API that answers every request with status 429. Call `stop()`. */
export function startRateLimit(headers: Record<string, string>) {
  return serve((request, response) => {
    request.resume();
    refuse(response.setHeaders(new Headers(headers)), { type: 'rate_limit_error', message: 'Try tomorrow.' });
  });
}

async function serve(answer: RequestListener) {
  const server = createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    stop(): void {
      server.closeAllConnections();
      server.close();
    },
  };
}

function stream(response: ServerResponse, events: object[]): void {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
}

function refuse(response: ServerResponse, error: object, status = 429): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ error }));
}
