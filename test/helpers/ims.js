import { createHmac, randomUUID } from 'node:crypto';
import { startServer } from './server.js';

export const KEYS = { LTAIdefault: 'default-secret-1', LTAIprod: 'prod-secret-2', 'STS.temporary': 'sts-secret-3' };

export const ALIYUN_CONFIG = {
  current: 'default',
  profiles: [
    {
      name: 'default',
      mode: 'AK',
      region_id: 'cn-hangzhou',
      access_key_id: 'LTAIdefault',
      access_key_secret: KEYS.LTAIdefault,
    },
    { name: 'prod', mode: 'AK', region_id: 'cn-beijing', access_key_id: 'LTAIprod', access_key_secret: KEYS.LTAIprod },
    {
      name: 'sts',
      mode: 'StsToken',
      region_id: 'cn-hangzhou',
      access_key_id: 'STS.temporary',
      access_key_secret: KEYS['STS.temporary'],
      sts_token: 'sts-token-4',
    },
    { name: 'role', mode: 'EcsRamRole', region_id: 'cn-shanghai', ram_role_name: 'operator' },
  ],
};

/**
 * A stand-in for Alibaba's approval service, which verifies signatures.
 * `ims.decide(parameters, exchange)` gives a decision or a whole reply, or returns nothing after answering by itself.
 */
export async function startIms(decide = () => 'ALLOW') {
  const server = await startServer((exchange) => {
    const url = new URL(exchange.request.url, server.url);
    if (url.pathname === '/poll') {
      return poll(JSON.parse(exchange.body));
    }

    return url.pathname === '/confirm'
      ? confirm(url.searchParams.get('id'))
      : call(Object.fromEntries(url.searchParams), exchange);
  });
  const ims = { ...server, decide, checks: [], approvals: [], polls: 0, escalate };
  const byId = new Map();

  async function call(parameters, exchange) {
    if (exchange.request.method !== 'GET' || parameters.Signature !== sign(parameters)) {
      exchange.response.statusCode = 400;
      return { Code: 'SignatureDoesNotMatch', Message: `Not matched: ${exchange.request.url}` };
    }

    if (parameters.Action === 'ValidateHitlToken') {
      const approval = byId.get(parameters.AuthRequestId);
      return { ValidateResult: approval?.token === parameters.HitlToken && approval.session === parameters.SessionId };
    }

    ims.checks.push(parameters);
    const reply = await ims.decide(parameters, exchange);
    if (reply === 'ESCALATE') {
      return escalate(parameters);
    }

    return typeof reply === 'string' ? { ExecutionDecision: reply, Reason: `The stand-in says ${reply}` } : reply;
  }

  function escalate(parameters, overrides) {
    const id = randomUUID();
    const token = randomUUID();
    const approval = {
      id,
      token,
      session: parameters.SessionId,
      command: parameters.CliCommand,
      link: `${server.url}/confirm?id=${id}`,
      data: { status: 'PENDING' },
      answer: (status, sent = token) => Object.assign(approval.data, { status, token: sent }),
    };
    byId.set(id, approval);
    ims.approvals.push(approval);
    const requirements = {
      AuthReqId: id,
      ConfirmUrl: approval.link,
      PollingUrl: `${server.url}/poll`,
      ApprovalTimeout: 600,
    };
    return {
      ExecutionDecision: 'ESCALATE',
      RiskLevel: 'High',
      Reason: 'This cannot be undone',
      ApprovalRequirements: { ...requirements, ...overrides },
    };
  }

  function poll({ AuthRequestId, SessionId }) {
    ims.polls++;
    const approval = byId.get(AuthRequestId);
    return { data: approval?.session === SessionId ? approval.data : { status: 'FAILED' } };
  }

  function confirm(id) {
    byId.get(id)?.answer('CONFIRMED');
    return { confirmed: byId.has(id) };
  }

  return ims;
}

function sign({ Signature, ...parameters }) {
  const query = Object.keys(parameters)
    .toSorted()
    .map((name) => `${encode(name)}=${encode(parameters[name])}`)
    .join('&');
  return createHmac('sha1', `${KEYS[parameters.AccessKeyId]}&`)
    .update(`GET&%2F&${encode(query)}`)
    .digest('base64');
}

const encode = (text) =>
  encodeURIComponent(text).replaceAll(
    /[!'()*]/g,
    (character) => `%${character.codePointAt(0).toString(16).toUpperCase()}`,
  );
