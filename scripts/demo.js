// Shows the whole path in a scratch, real OpenClaw gateway, with a scripted model and a simulated cloud.
import { styleText } from 'node:util';
import { startGateway } from '../test/gateway/helpers/gateway.js';
import { pack } from '../test/gateway/helpers/host.js';
import { startIms } from '../test/helpers/ims.js';

const SCRIPT = `
from alibabacloud_rds20140815 import models
from alibabacloud_rds20140815.client import Client

def tidy(client: Client):
    client.delete_dbinstance(models.DeleteDBInstanceRequest(dbinstance_id="rm-demo"))

tidy(Client(None))
`;

const heading = (text) => console.log(`\n${styleText('bold', text)}`);
const show = (who, text) =>
  console.log(`  ${styleText('cyan', who.padEnd(7))} ${text.replaceAll(/\n+/g, `\n${' '.repeat(10)}`)}`);

console.log('Packing the plugin and installing it into a scratch OpenClaw. This takes about a minute…');
await pack();
const ims = await startIms(({ CliCommand }) => (CliCommand.includes('Delete') ? 'ESCALATE' : 'ALLOW'));
const gateway = await startGateway({ settings: { hitl: { endpoint: ims.url } } });
try {
  const chat = gateway.webchat();
  const showCloud = () =>
    show(
      'cloud',
      `has received: ${gateway
        .runs()
        .map(({ command }) => command.split(' ')[1])
        .join(', ')}`,
    );
  const run = async (command) => {
    show('agent', `$ ${command}`);
    await chat.run({ command });
  };

  heading('1. A read passes');
  await run('aliyun ecs DescribeInstances --RegionId cn-hangzhou');
  show('agent', await chat.sees(/Finished.*DescribeInstances/));
  showCloud();

  heading('2. A delete is suspended');
  await run('aliyun ecs DeleteInstance --InstanceId i-bp1demo --Force true');
  const prompt = await chat.sees(/Approval needed/);
  show('plugin', prompt);
  showCloud();

  heading('3. The person approves, and OpenClaw resumes the same call');
  const [, link] = /\]\((.+)\)/.exec(prompt);
  show('person', 'opens the link and confirms');
  await fetch(link);
  show('agent', await chat.sees(/Finished.*DeleteInstance/));
  showCloud();

  heading("4. A script's SDK call is caught too, and the person denies it");
  gateway.write('.openclaw/workspace/tidy.py', SCRIPT);
  show('tidy.py', SCRIPT.trim());
  await run('python3 tidy.py');
  show('plugin', (await chat.card()).request.description);
  show('person', 'presses Deny on the card');
  await chat.answer('deny');
  show('plugin', await chat.sees(/Not run/));
  showCloud();

  heading('5. The signed record');
  for (const words of [['list'], ['verify']]) {
    const { stdout } = await gateway.openclaw(['cloud-hitl', 'audit', ...words]);
    show('person', `$ openclaw cloud-hitl audit ${words.join(' ')}\n${stdout}`);
  }
} finally {
  await gateway.close();
  await ims.close();
}
