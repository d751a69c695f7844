import data from '../../../grammars/az.json' with { type: 'json' };
import { defineGrammar } from '../../grammar/grammar.ts';

export const az = defineGrammar(data);
