import type { Provider } from '../types.ts';
import { draftAz } from './dispatch.ts';
import { az } from './grammar.ts';
import { azureSdk } from './sdk.ts';
import { azureTools } from './tools.ts';

export const azureProvider: Provider = {
  name: 'azure',
  sdk: azureSdk,
  grammars: [az],
  read: draftAz,
  recognise,
  tools: azureTools,
};

function recognise(words: readonly string[]): string | undefined {
  const [group = '', verb = ''] = words;
  const isCall = /^(?:group|vm|vmss|aks|webapp|keyvault)$/.test(group) && /^(?:create|delete|deallocate)$/.test(verb);
  return isCall && words.some((word) => /^(?:-g|--resource-group|--no-wait|--ids)$/.test(word)) ? 'az' : undefined;
}
