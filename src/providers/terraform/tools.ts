import { asCommand, type ToolMeaning, type ToolReader, type ToolUse } from '../tools.ts';

export const terraformTools: ToolReader = {
  servers: /^(?:terraform|tfe|opentofu|tofu)$/,
  tools: /^ExecuteTerra(?:form|grunt)Command$/,
  read,
};

function read({ tool, input }: ToolUse): ToolMeaning | undefined {
  if (tool.startsWith('ExecuteTerra')) {
    return asCommand(tool.includes('grunt') ? 'terragrunt' : 'terraform', String(input.command));
  }

  // These look things up in the public registry.
  if (/^(?:search|get)_\w*(?:provider|module|polic)/.test(tool)) {
    return undefined;
  }

  // Like the CLI's, a plan in JSON holds sensitive values in clear.
  if (/^get_(?:plan_json_output|sentinel_mock)$/.test(tool)) {
    return asCommand('terraform', 'show', '-json');
  }

  const isDestroy = tool === 'create_run' && /destroy/i.test(String(input.run_type));
  return { cli: 'terraform', name: [isDestroy ? 'destroy' : tool.replaceAll('_', '-')], input };
}
