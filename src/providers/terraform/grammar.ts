import data from '../../../grammars/terraform.json' with { type: 'json' };
import { defineGrammar } from '../../grammar/grammar.ts';

export const terraform = defineGrammar(data);
