import bqData from '../../../grammars/bq.json' with { type: 'json' };
import gcloudData from '../../../grammars/gcloud.json' with { type: 'json' };
import gsutilData from '../../../grammars/gsutil.json' with { type: 'json' };
import { defineGrammar } from '../../grammar/grammar.ts';

export const gcloud = defineGrammar(gcloudData);
export const gsutil = defineGrammar(gsutilData);
export const bq = defineGrammar(bqData);
