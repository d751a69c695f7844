import type { Provider } from '../types.ts';
import { draftTerraform } from './dispatch.ts';
import { terraform } from './grammar.ts';
import { terraformTools } from './tools.ts';

export const terraformProvider: Provider = {
  name: 'terraform',
  grammars: [terraform],
  read: draftTerraform,
  tools: terraformTools,
  recognise,
};

function recognise(words: readonly string[]): string | undefined {
  const isApproved = words.some((word) => /^(?:apply|destroy)$/.test(word)) && words.includes('-auto-approve');
  return isApproved ? 'terraform' : undefined;
}
