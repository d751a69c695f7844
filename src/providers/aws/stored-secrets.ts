import { readSections, type Sections } from '../../machine/ini.ts';
import { Machine, type Surroundings } from '../../machine/machine.ts';
import { INHERITED } from '../../shell/state/environment.ts';

export const credentialsFile = { variable: 'AWS_SHARED_CREDENTIALS_FILE', usual: '~/.aws/credentials' };
export const configFile = { variable: 'AWS_CONFIG_FILE', usual: '~/.aws/config' };
export const files = [credentialsFile, configFile];
const secretKeys = ['aws_secret_access_key', 'aws_session_token'];

/** The keys and tokens in the CLI's two files of profiles. */
export function listStoredSecrets(machine: Machine): string[] {
  const secrets: string[] = [];
  for (const file of files) {
    readFile(file, { env: INHERITED, cwd: undefined, elsewhere: false }, machine)?.forEach((section) => {
      secrets.push(...secretKeys.map((key) => section.get(key)).filter((secret) => secret !== undefined));
    });
  }

  return secrets;
}

export function readFile(
  { variable, usual }: typeof configFile,
  surroundings: Surroundings,
  machine: Machine,
): Sections | undefined {
  const moved = machine.variable(surroundings, variable);
  return readSections(surroundings, machine, moved ? moved.value : usual);
}
