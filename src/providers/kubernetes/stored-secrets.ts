import path from 'node:path';
import { expandHome, Machine, resolvePath } from '../../machine/machine.ts';
import { createFileReader } from '../../text/files.ts';

// Every command that is shown needs these, so they are found without loading the YAML parser.
const readSecrets = createFileReader((text) =>
  Array.from(text.matchAll(/(?:token|password|secret|key-data)"?: *["']?([^\s"',}]{8,})/g), (match) => match[1]!),
);

/** The credentials in this machine's own kubeconfigs. */
export function listStoredSecrets(machine: Machine): string[] {
  return listOwnFiles(machine).map(readSecrets).filter(Array.isArray).flat();
}

/** The kubeconfigs that this machine uses when a command chooses none. */
export function listOwnFiles({ home, inheritedEnv }: Machine): string[] {
  const listed = inheritedEnv.KUBECONFIG?.split(path.delimiter).filter(Boolean) ?? [];
  return listed.map((file) => expandHome(file, home)).concat(resolvePath(home, '.kube/config'));
}
