import { asCommand, type ToolMeaning, type ToolReader, type ToolUse } from '../tools.ts';

export const gcloudTools: ToolReader = {
  servers: /^(?:gcloud|gcp|gcs|gke|bigquery|googlecloud)$/,
  tools: /^run_gcloud_command$/,
  read,
};

function read({ server, tool, input }: ToolUse): ToolMeaning {
  if (tool === 'run_gcloud_command') {
    return asCommand('gcloud', [input.args].flat().map(String));
  }

  // The storage server's `delete_bucket` is `gcloud storage buckets delete`.
  const [, verb, noun] = /^([a-z]+)_(bucket|object)s?(?:_|$)/.exec(tool) ?? [];
  return { cli: 'gcloud', name: verb ? ['storage', `${noun}s`, verb] : [server, tool.replaceAll('_', '-')], input };
}
