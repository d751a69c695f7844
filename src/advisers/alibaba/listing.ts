import type { Listing } from '../types.ts';
import { isApiCall } from './calls.ts';
import { because } from './reasons.ts';

export const alibaba: Listing = {
  name: 'alibaba',
  title: { en: 'Alibaba Cloud', zh: '阿里云' },
  fix: because('fix'),
  isOn: ({ hitl }) => hitl.mode !== 'off',
  isOptional: ({ hitl }) => hitl.mode === 'auto',
  wants: (_, { rulings }) => rulings.some(isApiCall),
  load: async ({ hitl }, context) => (await import('./adviser.ts')).createAlibabaClient(hitl, context),
};
