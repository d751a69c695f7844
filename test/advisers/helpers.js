import { toQuestion } from '../../src/gate/question.ts';
import { say } from '../../src/model/reason.ts';
import { createGate } from '../helpers/gate.js';

const ids = { host: 'openclaw', sessionKey: 'agent:main:main', runId: 'run-1', toolCallId: 'call-1' };

/** What the gate asks an adviser about a command. */
export function createQuestion(command = 'aliyun ecs DeleteInstance', details = {}) {
  const world = createGate();
  try {
    return toQuestion(world.gate.judge(world.toCall(command, { ...ids, ...details })));
  } finally {
    world.close();
  }
}

/** An opinion with its reason in English. */
export const worded = ({ reason, ...opinion }) => ({ ...opinion, reason: reason && say(reason) });

/** A scripted reply with this status. A body that is text is sent as it is. */
export function replyWith(status, body) {
  return ({ response }) => void response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));
}
