import type { Listing } from '../types.ts';
import { isApiCall } from './calls.ts';
// Records hold its reasons, and are read without its code being loaded.
// oxlint-disable-next-line import/no-unassigned-import
import './reasons.ts';

export const alibaba: Listing = {
  name: 'alibaba',
  title: { en: 'Alibaba Cloud', zh: '阿里云' },
  fix: {
    en: 'Check the network and that this identity may call ims:CheckHitlRule, or set hitl.mode to "off".',
    zh: '请检查网络，并确认此身份有权调用 ims:CheckHitlRule；或将 hitl.mode 设为 "off"。',
  },
  isOn: ({ hitl }) => hitl.mode !== 'off',
  isOptional: ({ hitl }) => hitl.mode === 'auto',
  wants: (_, { rulings }) => rulings.some(isApiCall),
  load: async ({ hitl }, installation) => (await import('./adviser.ts')).createAlibabaClient(hitl, installation),
};
