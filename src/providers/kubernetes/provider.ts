import { readArguments } from '../../grammar/arguments.ts';
import { knownWord } from '../../grammar/words.ts';
import type { Provider } from '../types.ts';
import { helm, kubectl } from './grammars.ts';
import { draftHelm } from './helm.ts';
import { nameKind } from './kinds.ts';
import { draftKubectl } from './kubectl.ts';
import { kubernetesSdk } from './sdk.ts';
import { listStoredSecrets } from './stored-secrets.ts';
import { kubernetesTools } from './tools.ts';

export const kubernetesProvider: Provider = {
  name: 'kubernetes',
  sdk: kubernetesSdk,
  grammars: [kubectl, helm],
  read: (invocation, machine, grammar) => (grammar === helm ? draftHelm : draftKubectl)(invocation, machine),
  listSecrets: listStoredSecrets,
  tools: kubernetesTools,
  recognise,
};

// What `$KUBECTL delete pod web` looks like.
function recognise(words: readonly string[]): string | undefined {
  const [{ operands, flags }] = readArguments(words.map(knownWord), kubectl);
  const [verb = '', object = ''] = operands.map(({ text }) => text);
  const has = (pattern: RegExp) => flags.some(({ name, value }) => pattern.test(`${name}=${value?.text}`));
  const isKind = Object.values(kubectl.own.kinds).includes(nameKind(object.split('/')[0]!));
  const isCall =
    (/^(?:delete|patch|scale)$/.test(verb) &&
      isKind &&
      (operands.length > 2 || object.includes('/') || has(/^(?:namespace|all)=/))) ||
    (/^(?:apply|delete|replace)$/.test(verb) && object === '' && has(/^filename=(?:-|.*\.ya?ml)$|^kustomize=/)) ||
    (verb === 'rollout' && /^(?:restart|undo)$/.test(object));
  return isCall ? 'kubectl' : undefined;
}
