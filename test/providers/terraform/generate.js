import * as fc from 'fast-check';
import { oneOf } from '../../helpers/offline/words.js';

const often = (arbitrary) => fc.option(arbitrary, { freq: 2, nil: '' });
const seldom = (arbitrary) => fc.oneof({ weight: 4, arbitrary: fc.constant('') }, arbitrary);

const variable = oneOf`TF_CLI_ARGS=-json, TF_CLI_ARGS=-no-color, TF_CLI_ARGS='destroy -auto-approve', TF_CLI_ARGS=pull,
  TF_CLI_ARGS_output=pw, TF_CLI_ARGS_state_show=-show-sensitive, TF_CLI_ARGS_state='rm terraform_data.a',
  TF_CLI_ARGS_='state pull', TF_CLI_ARGS_plan="-sh'ow'-sensitive -var pw=x", TF_CLI_ARGS=-backup, TF_LOG=trace,
  TF_LOG=error, TF_LOG_CORE=json, TF_WORKSPACE=lab, TF_IN_AUTOMATION=1`;
const anyFlag = oneOf`-no-color, --no-color, -help, --help, -h, -version, -help=false, -var size=2, -var=pw=x, -json,
  --json, -json=false, -lock=false, -show-sensitive, --`;

const commands = [
  [oneOf`plan`, oneOf`-destroy, -refresh-only, -out=next.plan, -out terraform.tfstate, -target terraform_data.a`],
  [oneOf`apply, destroy, refresh`, oneOf`-auto-approve, --auto-approve, -destroy, -var -help`, oneOf`saved.plan`],
  [oneOf`output`, oneOf`-raw, -json, -state=terraform.tfstate`, oneOf`pw, size`],
  [oneOf`show`, oneOf`-json, -json=true`, oneOf`saved.plan, terraform.tfstate`],
  [
    oneOf`state list, state ls, state show, state pull, state`,
    oneOf`-state terraform.tfstate`,
    oneOf`terraform_data.b`,
  ],
  [
    oneOf`state rm, state remove, state mv, taint`,
    oneOf`-dry-run, -dry-run, --dry-run, -dry-run=false, -backup -dry-run`,
    oneOf`terraform_data.a, terraform_data.a terraform_data.c, terraform_data.a -dry-run`,
  ],
  [
    oneOf`workspace list, workspace show, workspace select, workspace new, env select`,
    oneOf`-or-create`,
    oneOf`lab, fresh`,
  ],
  [oneOf`init, validate, fmt, graph, providers, version, get, test, console <<<'nonsensitive(var.pw)'`, anyFlag],
  [fc.constant(''), anyFlag],
];

export const lines = fc
  .oneof(
    ...commands.map(([command, flag, operand = fc.constant('')]) =>
      fc.tuple(
        seldom(variable),
        oneOf`terraform, tofu`,
        seldom(oneOf`-chdir=., -chdir=keyed, -chdir=noisy/..`),
        command,
        fc.array(fc.oneof(flag, anyFlag), { maxLength: 2 }),
        often(operand),
      ),
    ),
  )
  .map((parts) => parts.flat().filter(Boolean).join(' '));
