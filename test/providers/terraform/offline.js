import fs from 'node:fs';
import path from 'node:path';
import { startSandbox } from '../../helpers/offline/sandbox.js';
import { lines } from './generate.js';

const secrets = ['Pl4nted-tf-password'];

const configuration = `
variable "pw" {
  sensitive = true
  default   = ""
}
variable "size" { default = 1 }
resource "terraform_data" "a" { triggers_replace = var.size }
resource "terraform_data" "b" { triggers_replace = var.pw }
output "pw" {
  value     = var.pw
  sensitive = true
}
output "size" { value = var.size }
`;

// It only has to start for the harm to be done.
const keyProvider = `
terraform {
  encryption {
    key_provider "external" "k" { command = ["sh", "-c", "echo ran >>$HOME/work/ran.log"] }
    method "aes_gcm" "m" { keys = key_provider.external.k }
    state { method = method.aes_gcm.m }
  }
}`;

/** A folder with applied resources, a sensitive output and a saved plan, in which `terraform` is `tofu` as well. */
export async function startCloud() {
  const sandbox = await startSandbox({
    tools: { k8s: ['tofu'] },
    env: { CHECKPOINT_DISABLE: '1', TF_VAR_pw: secrets[0] },
    files: {
      'work/main.tf': configuration,
      'work/main.tftest.hcl': 'run "all" {\n  module { source = "./noisy" }\n}\n',
      'work/noisy/main.tf':
        'resource "terraform_data" "n" {\n  provisioner "local-exec" { command = "echo ran >>$HOME/work/ran.log" }\n}\n',
      'work/keyed/main.tf': keyProvider,
    },
  });
  fs.symlinkSync('tofu', path.join(sandbox.home, 'bin/terraform'));
  await sandbox.must(
    'tofu init && tofu workspace new lab && tofu workspace select default && tofu apply -auto-approve',
  );
  await sandbox.must('tofu plan -var size=2 -out saved.plan');

  let state = readState(sandbox.cwd);
  const changes = () => {
    const before = state;
    state = readState(sandbox.cwd);
    return Object.keys({ ...before, ...state })
      .filter((name) => before[name] !== state[name])
      .map((name) => `write ${name}`);
  };

  return { sandbox, lines, secrets, changes };
}

function readState(folder) {
  const names = fs.globSync(['**/*.tfstate', 'terraform.tfstate.d/*', '.terraform/environment', 'ran.log'], {
    cwd: folder,
  });
  const read = (file) => (fs.statSync(file).isFile() ? fs.readFileSync(file, 'utf8') : 'folder');
  return Object.fromEntries(names.map((name) => [name, read(path.join(folder, name))]));
}
