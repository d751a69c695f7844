import { GAP } from '../../code/gaps.ts';
import type { CliCall, Given, Sdk, SdkReading, SdkStep } from '../../code/types.ts';
import {
  calling,
  callsOf,
  CLIENT,
  DATA,
  findMaker,
  REQUEST,
  textOf,
  textsOf,
  toFlag,
  toFlags,
  toKebab,
  toText,
} from '../sdk.ts';
import { nameResourceCall } from './sdk-resources.ts';

export const awsSdk: Sdk = {
  program: 'aws',
  modules:
    /\b(?:(?:aio)?boto(?:3|core)|(?<!@)aws-sdk|awswrangler|awscli\.clidriver)\b|@aws-sdk\/(?:client|lib|s3)-[\w-]+/,
  hosts:
    /^(?![^/]*(?:execute-api|\.elb\.|compute(?:-1)?\.|bedrock(?:-agent)?-runtime|runtime\.sagemaker|s3-website))[^/]*\.amazonaws\.com(?:\.cn)?(?:[:/]|$)/,
  read,
};

/** The CLI's names for services, by the SDK's without dashes. */
const SERVICES: Record<string, string> = {
  s3: 's3api',
  config: 'configservice',
  codedeploy: 'deploy',
  cloudwatchlogs: 'logs',
  cloudwatchevents: 'events',
  eventbridge: 'events',
  elasticloadbalancing: 'elb',
  elasticloadbalancingv2: 'elbv2',
  cognitoidentityprovider: 'cognito-idp',
  cognitoidentityserviceprovider: 'cognito-idp',
  sfn: 'stepfunctions',
  costexplorer: 'ce',
  storage: 's3api',
};

/** Methods that the libraries add, by the operation that they make. */
const OPERATIONS: Array<[RegExp, string]> = [
  [/^s3api (?:upload(?:-file|-fileobj)?|managed-upload)$/, 'put-object'],
  [/^s3api download-file(?:obj)?$/, 'get-object'],
  [/^s3api copy$/, 'copy-object'],
  [/^dynamodb (?:get|put|update|delete|batch-get|batch-write)$/, '$&-item'],
  [/^dynamodb transact-(?:get|write)$/, '$&-items'],
];

const RUNS_MODEL =
  /^(?:bedrock-?(?:agent-?)?runtime (?:invoke-model|converse|retrieve|count-tokens)|sagemaker-?runtime invoke-endpoint)/;
const LOCAL = /^(?:close|destroy|can-paginate|aenter|aexit|register.*(?:first|last)|set-stream-logger)$/;

function read(steps: readonly SdkStep[], earlier: ReadonlyArray<readonly SdkStep[]>): SdkReading {
  const library = steps[0]!.name;
  if (/^aws(?:wrangler|cli)/.test(library)) {
    return /\.(?:read|list|describe|get|does)_/.test(`.${steps.at(-1)!.name}`)
      ? DATA
      : calling(callsOf(library, 'aws')(GAP));
  }
  return library.includes('boto') ? readPython(steps, earlier) : readJavaScript(steps, earlier);
}

function readPython(steps: readonly SdkStep[], earlier: ReadonlyArray<readonly SdkStep[]>): SdkReading {
  const { name, given } = steps.at(-1)!;
  const at = steps.findIndex((step) => step.given && /^(?:client|resource|create_client)$/.test(step.name));
  if (at === -1 || at === steps.length - 1) {
    if (name.includes(GAP)) {
      return calling(callsOf(steps[0]!.name, 'aws')(GAP));
    }
    return at !== -1 || /^(?:Session|get_session|S3Transfer)$/.test(name)
      ? CLIENT
      : name === 'setup_default_session'
        ? { gives: 'setting' }
        : DATA;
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
      actions.flatMap((action) => describe(steps[0]!.name, service, action, fields, settings, more)),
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
    return calling(
      ...call(
        name.endsWith('post') ? ['put-object'] : textsOf(given!.field('0', 'clientmethod')).map(toKebab),
        given!.field('1', 'params'),
      ),
    );
  }
  return name === 'get_waiter' || LOCAL.test(toKebab(name)) ? DATA : calling(...call([toKebab(name)], given));
}

function readJavaScript(steps: readonly SdkStep[], earlier: ReadonlyArray<readonly SdkStep[]>): SdkReading {
  const library = steps[0]!.name;
  const { name, given } = steps.at(-1)!;
  const maker = findMaker(steps)!;
  const settings = [...earlier.flat(), maker].flatMap((step) => step.given?.field('0') ?? []);
  const call = (made: readonly SdkStep[], action: string, fields: Given | undefined) =>
    describe(library, serviceOf(made), toKebab(action), fields, settings);
  const send = ({ makers }: Given) =>
    calling(
      ...(makers.length > 0 ? makers : [[]]).flatMap((made) =>
        call(made, findMaker(made)?.name.replace(/Command$/, '') ?? GAP, findMaker(made)?.given?.field('0')),
      ),
    );
  if (maker !== steps.at(-1)) {
    const isMethod =
      steps.at(-2) === maker && !maker.name.endsWith('Command') && !LOCAL.test(name) && name !== 'waitFor';
    return !isMethod
      ? DATA
      : name === 'send'
        ? send(given!.field('0'))
        : calling(
            ...call(
              steps,
              name.startsWith('getSignedUrl') ? (textOf(given!.field('0')) ?? GAP) : name,
              given!.field('0'),
            ),
          );
  }
  if (name.startsWith('paginate') || /^(?:Managed)?Upload$|^createPresignedPost$/.test(name)) {
    return calling(
      ...call(steps, name.startsWith('paginate') ? name.slice('paginate'.length) : 'upload', given!.field('1')),
    );
  }
  if (name === 'getSignedUrl' || name.includes(GAP)) {
    return name === 'getSignedUrl' ? send(given!.field('1')) : REQUEST;
  }
  if (name === 'update' || name.endsWith('Credentials')) {
    return { gives: 'setting' };
  }
  return name.endsWith('Command')
    ? REQUEST
    : /^(?:[A-Z]|from$|aws-sdk\/)/.test(name) && !/Exception$|^Config$|^Endpoint$/.test(name)
      ? CLIENT
      : DATA;
}

function describe(
  library: string,
  given: string,
  method: string,
  fields: Given | undefined,
  settings: Given[],
  more: string[] = [],
): CliCall[] {
  const service = SERVICES[given] ?? given;
  const named = `${service} ${method}`;
  const [pattern, replacement] = OPERATIONS.find(([each]) => each.test(named)) ?? [];
  const action = pattern ? named.replace(pattern, replacement!).split(' ').at(-1)! : method;
  const setting = (...names: string[]) =>
    settings.map((each) => each.field(...names)).findLast(({ texts }) => texts.length > 0);
  const hasOwnKeys = setting('awsaccesskeyid', 'accesskeyid', 'credentials', 'botocoresession', 'config') !== undefined;
  const scope = [
    ...toFlag('profile', setting('profilename', 'profile')),
    ...toFlag('region', setting('regionname', 'region')),
  ];
  const endpoint = setting('endpointurl', 'endpoint')
    ?.texts.filter((text) => text.length > 1)
    .slice(0, 1)
    .map((text) => `--endpoint-url=${text}`);
  // A library such as LangChain is handed such a client to run models with.
  return RUNS_MODEL.test(named.replace(GAP, 'invoke-model'))
    ? []
    : [callsOf(library, 'aws', hasOwnKeys)(service, action, toFlags(fields, spell), more, scope, endpoint)];
}

function spell(name: string, value: Given): string[] {
  const flag = toKebab(name);
  const text = toText(value);
  const items = value.items()?.map((item) => toText(item));
  // These would be taken for the CLI's own options.
  if (
    /^(?:help|version|region|profile|query|output|debug|color|endpoint(?:-url)?|cli-.*|generate-.*|no-.*)$/.test(flag)
  ) {
    return [];
  }
  if (/^(?:true|false)$/.test(text)) {
    return [text === 'true' ? `--${flag}` : `--no-${flag}`];
  }
  if (text === GAP && /^(?:with-decryption|include-values?|force.*)$|dry-run/.test(flag)) {
    return flag.includes('dry-run') ? [] : [`--${flag}`];
  }
  return items?.length && items.length < 50 && items.every((item) => /^\w/.test(item))
    ? [`--${flag}`, ...items]
    : [`--${flag}=${text.replace(/^fileb?:/, '')}`];
}

function serviceOf(made: readonly SdkStep[]) {
  const own =
    /^@aws-sdk\/(?:client-|lib-)?(s3(?=-re|-pre)|[\w-]+)/.exec(made[0]?.name ?? '')?.[1] ??
    (made[0]?.name.split('/')[2] ?? made[1]?.name)?.toLowerCase();
  return own?.replaceAll(/-(?!runtime|data|identity$|agent)/g, '') ?? GAP;
}
