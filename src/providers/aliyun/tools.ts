import { isRecord } from '../../model/record.ts';
import { toKebab } from '../sdk.ts';
import { asCommand, toFlags, type ToolMeaning, type ToolReader, type ToolUse } from '../tools.ts';

/** These look up documents and API definitions, or files on this machine. */
const offline =
  /^(?:(?:Search|List)Apis|GetApi(?:Definition|Info)|ListProduct\w*|\w+Documents?|GenerateCLICommand|PromptUnderstanding|LOCAL_\w+|get_current_time)$/i;

export const aliyunTools: ToolReader = {
  servers: /^(?:aliyun|alibaba|alibabacloud|alicloud|ack|rdsopenapi.*)$/,
  tools:
    /^AlibabaCloud_|^CommonAPICaller$|^ack_kubectl$|^(?:ECS|VPC|RDS|OOS|OSS|CMS)_[A-Z][a-z]+[A-Z]|^\w+-20\d{6}-[A-Z]/,
  read,
};

function read({ server, tool: prefixed, input }: ToolUse): ToolMeaning | undefined {
  const tool = prefixed.replace(/^AlibabaCloud_+/, '');
  if (offline.test(tool)) {
    return undefined;
  }

  if (tool === 'ack_kubectl') {
    return { commands: [`kubectl ${String(input.command).replace(/^\s*kubectl\s/, '')}`] };
  }

  if (tool === 'CommonAPICaller') {
    return {
      cli: 'aliyun',
      name: [String(input.service), String(input.api)],
      input: isRecord(input.parameters) ? input.parameters : {},
    };
  }

  const [, product, action] = /^([A-Za-z][A-Za-z-]*?)[_-](?:\d{8}[_-])?([A-Z]\w+)$/.exec(tool) ?? [];
  if (product === 'OSS') {
    const bucket = typeof input.BucketName === 'string' ? { bucket: input.BucketName } : {};
    return asCommand('aliyun', 'ossutil', 'api', toKebab(action!), toFlags(bucket));
  }

  const guessed = /rds/i.test(server) ? 'rds' : /ack/i.test(server) ? 'cs' : server;
  return {
    cli: 'aliyun',
    name: product ? findApi(product.toLowerCase(), action!) : [guessed, tool.replaceAll('_', '-')],
    input,
  };
}

// The operations server runs ECS's and RDS's APIs through OOS templates, and names its tools after OOS.
function findApi(product: string, action: string): string[] {
  if (product !== 'oos' || !/Instances$|^(?:RunCommand|ResetPassword|ReplaceSystemDisk)$/.test(action)) {
    return [product, action];
  }

  return action.includes('RDS')
    ? ['rds', action.replace('Reboot', 'Restart').replace('RDSInstances', 'DBInstance')]
    : ['ecs', action];
}
