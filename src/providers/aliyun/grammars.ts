import aliyunData from '../../../grammars/aliyun.json' with { type: 'json' };
import ossutilData from '../../../grammars/ossutil.json' with { type: 'json' };
import { defineGrammar } from '../../grammar/grammar.ts';

export const aliyun = defineGrammar(aliyunData);
export const ossutil = defineGrammar(ossutilData);
