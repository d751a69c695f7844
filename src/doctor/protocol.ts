/** The hook blocks any tool call that has this parameter with this reply, which nothing but a live hook can give. */
export const probe = { parameter: 'cloudHitlProbe', reply: 'The cloud-hitl hook is live.' } as const;
