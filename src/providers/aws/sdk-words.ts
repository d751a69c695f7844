import { GAP } from '../../code/gaps.ts';
import type { CliCall, Given } from '../../code/types.ts';
import { lookUp } from '../../grammar/names.ts';
import { callsOf, spellFields, toFlag, toKebab, toText } from '../sdk.ts';

/** The CLI's names for services, by the SDK's without dashes. */
const cliServices: Record<string, string> = {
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
const operations: Array<[RegExp, string]> = [
  [/^s3api (?:upload(?:-file|-fileobj)?|managed-upload)$/, 'put-object'],
  [/^s3api download-file(?:obj)?$/, 'get-object'],
  [/^s3api copy$/, 'copy-object'],
  [/^dynamodb (?:get|put|update|delete|batch-get|batch-write)$/, '$&-item'],
  [/^dynamodb transact-(?:get|write)$/, '$&-items'],
];

const runsModel =
  /^(?:bedrock-?(?:agent-?)?runtime (?:invoke-model|converse|retrieve|count-tokens)|sagemaker-?runtime invoke-endpoint)/;
/** Methods of a client that send nothing. */
export const localMethod = /^(?:close|destroy|can-paginate|aenter|aexit|register.*(?:first|last)|set-stream-logger)$/;

/** The CLI call that does what a method does. `settings` are what the client and its session were given. */
export function toCliCalls(
  library: string,
  sdkService: string,
  method: string,
  fields: Given | undefined,
  settings: Given[],
  more: string[] = [],
): CliCall[] {
  const service = lookUp(cliServices, sdkService) ?? sdkService;
  const named = `${service} ${method}`;
  const [pattern, replacement] = operations.find(([each]) => each.test(named)) ?? [];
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
  return runsModel.test(named.replace(GAP, 'invoke-model'))
    ? []
    : [callsOf(library, 'aws', hasOwnKeys)(service, action, spellFields(fields, spell), more, scope, endpoint)];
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
