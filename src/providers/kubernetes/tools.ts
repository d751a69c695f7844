import { lookUp } from '../../grammar/names.ts';
import { quoteWords } from '../../text/quote.ts';
import { asCommand, toFlags, type ToolMeaning, type ToolReader, type ToolUse } from '../tools.ts';

/** Tools of the two usual servers, as the start of the command that does the same. */
const commands: Record<string, string> = {
  configuration_view: 'kubectl config view --raw',
  pods_exec: 'kubectl exec',
  exec_in_pod: 'kubectl exec',
  pods_run: 'kubectl run',
  pods_log: 'kubectl logs',
  pods_delete: 'kubectl delete pod',
  resources_get: 'kubectl get --output=yaml',
  // Unlike the CLI, it can be set to answer with whole objects.
  resources_list: 'kubectl get --output=yaml',
  resources_delete: 'kubectl delete',
  resources_scale: 'kubectl scale',
  kubectl_get: 'kubectl get',
  kubectl_describe: 'kubectl describe',
  kubectl_logs: 'kubectl logs',
  kubectl_delete: 'kubectl delete',
  kubectl_create: 'kubectl create',
  kubectl_patch: 'kubectl patch',
  kubectl_scale: 'kubectl scale',
  kubectl_rollout: 'kubectl rollout',
  port_forward: 'kubectl port-forward',
  helm_install: 'helm install',
  install_helm_chart: 'helm install',
  upgrade_helm_chart: 'helm upgrade',
  helm_uninstall: 'helm uninstall',
  uninstall_helm_chart: 'helm uninstall',
};

export const kubernetesTools: ToolReader = {
  servers: /^(?:kubernetes|k8s|kube|kubectl|openshift|helm)$/,
  tools: /^kubectl_|^pods_|^helm_|_helm_chart$|^exec_in_pod$|^resources_create_or_update$/,
  read,
};

function read({ tool, input }: ToolUse): ToolMeaning | undefined {
  const { namespace, context, subCommand, kind, resourceType, name, command, operation } = input;
  const helmScope = toFlags({ namespace, 'kube-context': context });
  const scope = [...toFlags({ namespace, context }), ...(input.allNamespaces === true ? ['--all-namespaces'] : [])];
  const operands = [subCommand, kind ?? resourceType, name].filter((word) => typeof word === 'string' && word !== '');
  const manifest = input.resource ?? input.manifest;
  // A list of MCP resources goes by the same name as one of these tools, and has no kind.
  if (/^(?:ping|kubectl_reconnect|stop_port_forward)$/.test(tool) || (tool === 'resources_list' && !kind)) {
    return undefined;
  }

  if (tool === 'kubectl_generic') {
    const flags = toFlags(input.flags)
      .map((flag) => flag.replace(/=true$/, ''))
      .filter((flag) => !flag.endsWith('=false'));
    const output = toFlags({ output: input.outputFormat });
    return asCommand('kubectl', String(command), operands, scope, output, flags, input.args);
  }

  if (tool === 'kubectl_context') {
    return asCommand('kubectl', 'config', operation === 'set' ? ['use-context', String(name)] : 'get-contexts');
  }

  if (typeof manifest === 'string' && /_(?:apply|create|delete|create_or_update)$/.test(tool)) {
    const verb = /(?:delete|create)$/.exec(tool)?.[0] ?? 'apply';
    return { commands: [`${quoteWords(['kubectl', verb, ...scope, '--filename=-'])} <<< ${quoteWords([manifest])}`] };
  }

  // Without a number, that tool only tells the current one.
  const own = tool === 'resources_scale' && input.scale === undefined ? 'get_scale' : tool;
  const start = lookUp(commands, own)?.split(' ');
  if (!start || operands.some((word) => String(word).startsWith('-'))) {
    return { cli: 'kubectl', name: [own.replaceAll('_', '-')], input };
  }

  const flags = toFlags({
    selector: input.labelSelector,
    replicas: input.replicas ?? input.scale,
    output: tool === 'kubectl_get' ? (input.output ?? 'json') : undefined,
  });
  const passed = command === undefined ? [] : ['--', ...[command].flat()];
  return asCommand(start, operands, start[0] === 'helm' ? helmScope : scope, flags, passed);
}
