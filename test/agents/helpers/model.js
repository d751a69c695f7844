// A scripted model that speaks the four hosts' protocols.
import { createServer } from 'node:http';

const named = (events) => events.map((e) => `event: ${e.type}\ndata: ${JSON.stringify(e)}\n\n`).join('');
const plain = (events) => events.map((e) => `data: ${JSON.stringify(e)}\n\n`).join('');

const protocols = [
  {
    path: /\/v1\/messages(\?|$)/, // Claude Code
    results: (body) =>
      body.messages
        .flatMap((m) => m.content)
        .filter((c) => c.type === 'tool_result')
        .map((c) => c.content),
    reply: (step, id) =>
      named([
        {
          type: 'message_start',
          message: {
            id: `msg_${id}`,
            type: 'message',
            role: 'assistant',
            model: 'scripted',
            content: [],
            usage: { input_tokens: 1, output_tokens: 1 },
          },
        },
        {
          type: 'content_block_start',
          index: 0,
          content_block: step ? { type: 'tool_use', id, name: step.name, input: {} } : { type: 'text', text: '' },
        },
        {
          type: 'content_block_delta',
          index: 0,
          delta: step
            ? { type: 'input_json_delta', partial_json: JSON.stringify(step.args) }
            : { type: 'text_delta', text: 'done' },
        },
        { type: 'content_block_stop', index: 0 },
        { type: 'message_delta', delta: { stop_reason: step ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 1 } },
        { type: 'message_stop' },
      ]),
  },
  {
    path: /\/v1\/responses$/, // Codex
    results: (body) => body.input.filter((i) => i.type?.endsWith('_call_output')).map((i) => i.output),
    reply: (step, id) =>
      named([
        { type: 'response.created', response: { id } },
        {
          type: 'response.output_item.done',
          item: !step
            ? { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'done' }] }
            : { type: 'function_call', call_id: id, name: step.name, arguments: JSON.stringify(step.args) },
        },
        { type: 'response.completed', response: { id } },
      ]),
  },
  {
    path: /:streamGenerateContent/, // Gemini CLI
    results: (body) =>
      body.contents
        .flatMap((c) => c.parts)
        .filter((p) => p.functionResponse)
        .map((p) => p.functionResponse.response),
    reply: (step) =>
      plain([
        {
          candidates: [
            {
              finishReason: 'STOP',
              content: { role: 'model', parts: [step ? { functionCall: step } : { text: 'done' }] },
            },
          ],
        },
      ]),
  },
  {
    path: /\/v1\/chat\/completions$/, // Qwen Code
    results: (body) => body.messages.filter((m) => m.role === 'tool').map((m) => m.content),
    reply: (step, id) =>
      plain([
        {
          id,
          choices: [
            {
              index: 0,
              delta: step
                ? {
                    tool_calls: [
                      {
                        index: 0,
                        id,
                        type: 'function',
                        function: { name: step.name, arguments: JSON.stringify(step.args) },
                      },
                    ],
                  }
                : { content: 'done' },
            },
          ],
        },
        { id, choices: [{ index: 0, delta: {}, finish_reason: step ? 'tool_calls' : 'stop' }] },
      ]) + 'data: [DONE]\n\n',
  },
];

/** `next(index)` gives each tool call in turn, as `{ name, args }`, and then nothing. */
export async function startModel(port, next) {
  const model = { results: [] };
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const protocol = protocols.find(({ path }) => path.test(request.url));
    if (!protocol || !text) {
      return void response.writeHead(404).end();
    }

    const body = JSON.parse(text);
    const results = protocol.results(body);
    model.results = results.length > model.results.length ? results : model.results;
    // Side requests offer no tools. Codex's newer models get theirs inside the input.
    const step = body.tools?.length || body.input?.some(({ tools }) => tools) ? next(results.length) : undefined;
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(protocol.reply(step, `call_${results.length}`));
  });
  await new Promise((resolve) => server.listen(port, '127.0.0.1', resolve));
  return model;
}
