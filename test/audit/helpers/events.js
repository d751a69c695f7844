const CALL = {
  toolCallId: 'call_1',
  toolName: 'exec',
  host: 'openclaw',
  agentId: 'main',
  sessionKey: 'agent:main:main',
};

export function operation(action = 'DescribeInstances', overrides = {}) {
  const effect = action.startsWith('Describe') ? 'read' : /^delete/i.test(action) ? 'destructive' : 'write';
  const service = overrides.service ?? 'ecs';
  return {
    cli: 'aliyun',
    service,
    action,
    effect,
    reason: `The verb of ${action} makes it a ${effect} operation.`,
    targets: ['i-bp67acfmxazb4p'],
    region: 'cn-hangzhou',
    warnings: [],
    command: `aliyun ${service} ${action} --InstanceId i-bp67acfmxazb4p --region cn-hangzhou`,
    via: [],
    decision: effect === 'read' ? 'allow' : 'ask',
    rule: `effects.${effect}`,
    ...overrides,
  };
}

export function verdictEvent({ operations = [operation()], decision, command, reason, ...rest } = {}) {
  const verdict = {
    decision: decision ?? (operations.some((each) => each.decision === 'ask') ? 'ask' : 'allow'),
    reason: reason ?? operations[0]?.reason ?? 'No cloud operation.',
    command: command ?? operations.map((each) => each.command).join(' && '),
    operations,
  };
  return { ...CALL, kind: 'verdict', verdict, advice: [], input: { command: verdict.command }, ...rest };
}

export function deleteEvent(overrides) {
  return verdictEvent({ operations: [operation('DeleteInstance')], ticketId: 'ticket-1', ...overrides });
}

export function approvalEvent(overrides) {
  const approvers = [{ via: 'openclaw', person: 'operator' }];
  return { ...CALL, kind: 'approval', ticketId: 'ticket-1', outcome: 'approved', approvers, ...overrides };
}

export function resultEvent(overrides) {
  return { ...CALL, kind: 'result', status: 'completed', exitCode: 0, durationMs: 412, output: 'done', ...overrides };
}
