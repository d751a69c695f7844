import { isRecord } from '../../model/record.ts';
import type { ToolMeaning, ToolReader, ToolUse } from '../tools.ts';

const offline = /bestpractices|documentation|bicepschema|cloudarchitect|wellarchitected|extension_cli_/;

export const azureTools: ToolReader = { servers: /^(?:azure|azmcp|az)$/, tools: /^azmcp[_-]/, read };

// By default the server has one tool for each service, whose `command` names the operation. With only an `intent`,
// it has a model choose one.
function read({ server, tool, input }: ToolUse): ToolMeaning | undefined {
  const { command, intent, learn, parameters } = input;
  const name = typeof command === 'string' && command !== '' ? command : tool;
  if (/devops/i.test(server) || offline.test(name) || offline.test(tool) || (learn === true && !intent)) {
    return undefined;
  }

  const words = name.replace(/^azmcp[_ -]/, '').split(/[_ ]/);
  return {
    cli: 'az',
    name: learn === true && words.length === 1 ? [...words, 'list'] : words,
    input: isRecord(parameters) ? parameters : input,
  };
}
