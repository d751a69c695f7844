import { lookUp, splitName } from '../../grammar/names.ts';
import { isRecord } from '../../model/record.ts';
import { asCommand, toFlags, type ToolMeaning, type ToolReader, type ToolUse } from '../tools.ts';

const offlineServer = /documentation|docs|knowledge|pricing|diagram|iac|cdk/i;
const offlineTool =
  /^(?:suggest_aws_commands|get_execution_plan|explain|run_checkov|generate_(?:app_manifest|infrastructure_code)|sam_(?:init|build))$|_(?:help|guidance|documentation)$/;
const services: Record<string, string> = { ccapi: 'cloudcontrol', cfn: 'cloudcontrol' };

export const awsTools: ToolReader = { servers: /^(?:aws|awslabs)$/, tools: /^(?:aws_+)?call_aws$|^use_aws$/, read };

function read({ server, tool: prefixed, input }: ToolUse): ToolMeaning | undefined {
  const tool = prefixed.replace(/^aws_{2,}/, '');
  if (offlineServer.test(server) || offlineTool.test(tool)) {
    return undefined;
  }

  if (tool === 'manage_k8s_resource') {
    const verb = input.operation === 'read' ? ['get', '--output=yaml'] : [String(input.operation)];
    return asCommand('kubectl', verb, toFlags({ namespace: input.namespace }), '--', input.kind, input.name);
  }

  // Some tools are a family of operations, and a parameter picks one.
  const picked = input.operation_name ?? input.api_operation ?? input.operation;
  const words = typeof picked === 'string' ? splitName(picked) : [];
  const action = words.length > 1 ? words.join('-') : [...words, ...tool.split('_').slice(words.length)].join('-');
  const [named = 'api'] = server
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter((word) => !/^(?:aws|awslabs|amazon|mcp|server|)$/.test(word));
  const service = typeof input.service_name === 'string' ? input.service_name : (lookUp(services, named) ?? named);
  const parameters = input.api_params ?? input.parameters;
  return { cli: 'aws', name: [service, action], input: { ...input, ...(isRecord(parameters) ? parameters : {}) } };
}
