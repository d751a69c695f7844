import fs from 'node:fs';
import { startSandbox } from '../../helpers/offline/sandbox.js';
import { generateLines } from './generate.js';

const files = {
  '.aws/credentials': ['default', 'prod', 'cli_user']
    .map(
      (name) =>
        `[${name}]\naws_access_key_id = madeup\naws_secret_access_key = Pl4nted-key\naws_session_token = Pl4nted-token\n`,
    )
    .join(''),
  '.aws/config': '[default]\nregion = us-east-1\n[profile prod]\nregion = us-east-1\n',
  '.aws/cli/alias': `[toplevel]
whoami = sts get-caller-identity
tidy = s3 rm s3://data --recursive
list-keys = !cat ~/.aws/credentials
[command ssm]
get-plain = get-parameter --with-decryption
`,
  'work/site/index.html': 'text',
  'work/decrypt.json': { Name: '/app/db', WithDecryption: true },
  'work/decrypt.yaml': 'Name: /app/db\nWithDecryption: true\n',
  'work/plain.json': { Name: '/plain' },
  'work/name.txt': 'data',
  'work/attribute.txt': 'userData',
  'serve.py': fs.readFileSync(new URL('serve.py', import.meta.url), 'utf8'),
};

/** The real aws CLI against moto. `changes()` lists what has come or gone, there or in the CLI's files, since the last call. */
export async function startCloud() {
  const sandbox = await startSandbox({
    tools: { aws: ['aws'], moto: ['python'] },
    env: {
      AWS_ENDPOINT_URL: 'http://127.0.0.1:5000',
      AWS_EC2_METADATA_DISABLED: 'true',
      AWS_CLI_SESSION_ID_DISABLED: 'true',
      AWS_MAX_ATTEMPTS: '1',
      AWS_PAGER: '',
      MOTO_EC2_LOAD_DEFAULT_AMIS: 'false',
    },
    files,
  });
  await sandbox.serve(['python', 'serve.py'], 'test -s ~/instance.txt');

  const look = () => [
    ...JSON.parse(sandbox.read('state.json')),
    ...['.aws/config', '.aws/credentials', '.aws/cli/alias'].map((name) => `${name} ${sandbox.read(name)}`),
  ];
  let before = new Set(look());
  const changes = () => {
    const now = new Set(look());
    const changed = [...now.symmetricDifference(before)];
    before = now;
    return changed;
  };

  // AWS returns a SecureString encrypted unless it is asked to decrypt. moto only puts a prefix before the text.
  const secrets = ['Pl4nted-key', 'Pl4nted-token', 'Pl4nted-secret', 'Pl4nted-user-data', '"Pl4nted-parameter'];
  return { sandbox, lines: generateLines(sandbox.read('instance.txt')), secrets, changes };
}
