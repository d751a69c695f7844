import { GAP } from '../../code/gaps.ts';
import type { Given, SdkReading, SdkStep } from '../../code/types.ts';
import { calling, callsOf, CLIENT, DATA, textsOf, toKebab } from '../sdk.ts';
import { nameResourceCall } from './sdk-resources.ts';
import { localMethod, toCliCalls } from './sdk-words.ts';

/** Reads a call of boto3 or one of its relatives. */
export function readPython(steps: readonly SdkStep[], earlier: ReadonlyArray<readonly SdkStep[]>): SdkReading {
  const { name, given } = steps.at(-1)!;
  const at = steps.findIndex((step) => step.given && /^(?:client|resource|create_client)$/.test(step.name));
  if (at === -1 || at === steps.length - 1) {
    if (name.includes(GAP)) {
      return calling(callsOf(steps[0]!.name, 'aws')(GAP));
    }

    if (name === 'setup_default_session') {
      return { gives: 'setting' };
    }

    return at !== -1 || /^(?:Session|get_session|S3Transfer)$/.test(name) ? CLIENT : DATA;
  }

  const isSession = steps.slice(0, at).some((step) => step.given);
  const settings = [...(isSession ? [] : earlier.flat()), ...steps.slice(0, at + 1)].flatMap(
    (step) => step.given ?? [],
  );
  const rest = steps.slice(at + 1);
  const ofClient = steps[at]!.name === 'resource' ? rest.at(-2)?.name === 'client' : rest.length === 1;
  const services = textsOf(steps[at]!.given!.field('0', 'servicename'));
  const call = (actions: string[], fields?: Given, more: string[] = []) =>
    services.flatMap((service) =>
      actions.flatMap((action) => toCliCalls(steps[0]!.name, service, action, fields, settings, more)),
    );
  if (!ofClient) {
    const { action, gives, names } =
      steps[at]!.name === 'resource' ? nameResourceCall(services[0]!, rest) : { gives: 'data' as const };
    return { gives, calls: action === undefined ? undefined : call([action], given, names) };
  }

  if (name === 'get_paginator' || name === '_make_api_call') {
    return calling(...call(textsOf(given!.field('0', 'operationname')).map(toKebab)));
  }

  if (name.startsWith('generate_presigned')) {
    // Whoever holds the address can make the call.
    const actions = name.endsWith('post') ? ['put-object'] : textsOf(given!.field('0', 'clientmethod')).map(toKebab);
    return calling(...call(actions, given!.field('1', 'params')));
  }

  return name === 'get_waiter' || localMethod.test(toKebab(name)) ? DATA : calling(...call([toKebab(name)], given));
}
