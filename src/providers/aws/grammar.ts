import data from '../../../grammars/aws.json' with { type: 'json' };
import { defineGrammar } from '../../grammar/grammar.ts';

export const aws = defineGrammar(data);
