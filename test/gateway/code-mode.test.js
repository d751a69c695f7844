import { afterAll, beforeAll, expect, test } from 'vitest';
import { cloudCall } from './helpers/calls.js';
import { startGateway } from './helpers/gateway.js';

let gateway;

beforeAll(async () => {
  gateway = await startGateway({ config: { tools: { codeMode: true } } });
});

afterAll(() => gateway?.close());

test('JavaScript that only mentions a delete is not taken for a shell command', async () => {
  const chat = gateway.webchat();
  await chat.run({ code: 'const plan = `aliyun ecs DeleteInstance`;\nreturn plan.length * 1000;' });
  expect(await chat.sees(/Finished/)).toContain('25000');
});

test('a nested call is parked before the model is told to wait, and runs once after approval', async () => {
  const chat = gateway.webchat();
  const { target, call } = cloudCall('DeleteInstance');
  await chat.run({ code: `return await exec(${JSON.stringify(call)});` });
  await chat.sees(/Finished: .*still waiting/s);
  expect(gateway.runs(target)).toEqual([]);

  await chat.answer('allow-once');
  await chat.sees(/Finished: .*simulated cloud/s);
  expect(gateway.runs(target)).toMatchObject([{ mark: target }]);
});

test('a script that is written and then run is judged by its new content', async () => {
  const chat = gateway.webchat();
  const { call } = cloudCall('DeleteInstance');
  await chat.run({
    code: `await write(${JSON.stringify({ path: 'job.sh', content: call.command })}); return await exec({ command: 'bash job.sh' });`,
  });
  expect((await chat.card()).request.title).toContain('DeleteInstance');
  await chat.answer('deny');
});
