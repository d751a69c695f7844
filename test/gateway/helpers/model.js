import { randomUUID } from 'node:crypto';
import { startServer } from '../../helpers/server.js';

/**
 * A scripted model behind the OpenAI protocol. `script(...steps)` gives a message that makes it take those steps, each a
 * tool call or a batch of them. Like a real model, it ends its turn or repeats a call when the plugin tells it to.
 */
export async function startModel() {
  const scripts = new Map();
  const server = await startServer(({ request, body, response }) => {
    // A scheduled job first asks whether the model is up.
    if (request.method === 'GET') {
      return { data: [{ id: 'script' }] };
    }

    const { messages, tools } = JSON.parse(body);
    // A parent's own history names the task that it gave to a sub-agent.
    const history = JSON.stringify(messages);
    const script = (history.match(/script-[\da-f]{8}/g) ?? [])
      .map((id) => scripts.get(id))
      .findLast(({ isTask }) => !isTask || history.includes('[Subagent Task]'));
    const calls = script && tools ? script.next(messages, tools) : undefined;
    stream(response, calls, `Finished: ${script?.results.at(-1) ?? 'nothing'}`);
    return undefined;
  });
  return {
    ...server,
    /** The call that has a sub-agent take these steps. */
    spawn(...steps) {
      return { tool: 'sessions_spawn', task: Object.assign(this.script(...steps), { isTask: true }).message };
    },
    script(...steps) {
      const script = createScript(steps);
      scripts.set(script.id, script);
      return script;
    },
  };
}

function createScript(steps) {
  const id = `script-${randomUUID().slice(0, 8)}`;
  const issued = new Map();
  const answered = new Set();
  let lastCall;
  const script = {
    id,
    message: `Please run ${id}`,
    /** Each tool result, in order. */
    results: [],
    /** Each message with which the plugin woke the agent. */
    wakes: [],
    /** All that the model was last given. */
    input: '',
    /** Makes it end its turn after a call, whatever the result tells it. */
    givesUp: false,
    /** Adds steps for the next turn. */
    add: (...more) => steps.push(...more),
    next(messages, tools) {
      script.input = JSON.stringify(messages);
      script.tools = tools.map((tool) => tool.function.name);
      const known = script.results.length;
      for (const { tool_call_id: callId, content } of messages) {
        if (issued.has(callId) && !answered.has(callId)) {
          answered.add(callId);
          script.results.push(textOf(content));
          lastCall = /still waiting|Skipped/.test(textOf(content)) ? issued.get(callId) : lastCall;
        }
      }

      // Earlier scripts in the same session have had their own.
      const since = messages.findIndex(({ content }) => textOf(content).includes(id));
      const wakes = messages
        .slice(Math.max(since, 0))
        .filter(({ role, content }) => role === 'user' && isWake(textOf(content)));
      const wake = wakes.length > script.wakes.length ? textOf(wakes.at(-1).content) : undefined;
      script.wakes.push(...(wake ? [wake] : []));
      const news =
        wake ??
        (script.givesUp && script.results.length > known ? 'End your turn' : script.results.slice(known).join());
      const step = news.includes('Repeat that call')
        ? lastCall
        : news.includes('End your turn')
          ? undefined
          : steps.shift();
      return step && [typeof step === 'function' ? step(script) : step].flat().map((call) => issue(call));
    },
  };

  function issue(call) {
    const callId = `call${randomUUID().slice(0, 8)}`;
    const { tool = 'exec', ...given } = call;
    // The host offers its rarer tools through one wrapper.
    const [name, parameters] = script.tools.includes(tool) ? [tool, given] : ['tool_call', { id: tool, args: given }];
    issued.set(callId, call);
    return { id: callId, type: 'function', function: { name, arguments: JSON.stringify(parameters) } };
  }

  return script;
}

// A sub-agent's report to its parent may quote the plugin too.
const isWake = (text) => text.includes('[cloud-hitl]') && !text.includes('Internal task completion');

const textOf = (content) =>
  typeof content === 'string' ? content : (content ?? []).map(({ text }) => text).join('\n');

function stream(response, calls, content) {
  const chunk = (delta, reason = null) =>
    `data: ${JSON.stringify({ id: 'reply', object: 'chat.completion.chunk', model: 'script', choices: [{ index: 0, delta, finish_reason: reason }] })}\n\n`;
  const delta = calls ? { tool_calls: calls.map((call, index) => ({ index, ...call })) } : { content };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(`${chunk({ role: 'assistant', ...delta })}${chunk({}, calls ? 'tool_calls' : 'stop')}data: [DONE]\n\n`);
}
