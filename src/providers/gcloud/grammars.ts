import bqData from '../../../grammars/bq.json' with { type: 'json' };
import gcloudData from '../../../grammars/gcloud.json' with { type: 'json' };
import gsutilData from '../../../grammars/gsutil.json' with { type: 'json' };
import { defineGrammar } from '../../grammar/grammar.ts';
import { createSteering } from '../../grammar/steering.ts';

export const gcloud = defineGrammar(gcloudData);
export const gsutil = defineGrammar(gsutilData);
export const bq = defineGrammar(bqData);

/** One launcher starts all three programs, so the same variables steer them. */
export const applySteering = createSteering(gcloud.own);
