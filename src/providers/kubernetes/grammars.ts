import helmData from '../../../grammars/helm.json' with { type: 'json' };
import kubectlData from '../../../grammars/kubectl.json' with { type: 'json' };
import { defineGrammar } from '../../grammar/grammar.ts';

export const kubectl = defineGrammar(kubectlData);
export const helm = defineGrammar(helmData);
