import { testCalls } from '../../helpers/shell.js';

const library = { 'app/bin/lib.sh': 'P=ecs\ncall() { aliyun "$P" "$1"; }\n' };

const OPENINGS = [
  'D="$(cd "$(dirname "$0")" && pwd)"',
  'D=$(cd $(dirname $0); pwd)',
  'D=`cd \\`dirname $0\\` && pwd`',
  'D="$( cd -- "$( dirname -- "${BASH_SOURCE[0]}" )" &> /dev/null && pwd )"',
  'D="$(cd "$(dirname "${BASH_SOURCE[0]:-$0}")" >/dev/null 2>&1 && pwd -P)"',
  'D=$(CDPATH= cd -- "$(dirname -- "$0")" && pwd)',
  'D=$(unset CDPATH && cd "${0%/*}" && echo "$PWD")',
  'D="$(cd "$(dirname "$0")" || exit 1; pwd)"',
  'D="$(cd -P "$(dirname "$0")/.." && pwd)/bin"',
  'readonly D="$(builtin cd "${BASH_SOURCE%/*}" && builtin pwd)"',
  'D=$(dirname "$(readlink -f "$0")")',
  'D=$(dirname "$(realpath "${BASH_SOURCE[0]}")")',
  'D=$(realpath "$(dirname "$0")")',
  'S=$(readlink -f "$0" 2>/dev/null || echo "$0"); D=${S%/*}',
  'D="${APP_HOME:-$(cd "$(dirname "$0")" && pwd)}"',
  'cd "$(dirname "$0")" || exit; D=.',
  'cd "$(dirname "$0")"; D=$(pwd)',
  'pushd "$(dirname "$0")" >/dev/null; D=$PWD; popd >/dev/null',
  'here() { (cd "$(dirname "${BASH_SOURCE[0]}")" && pwd); }; D=$(here)',
  `S="\${BASH_SOURCE[0]}"
  while [ -h "$S" ]; do D="$(cd -P "$(dirname "$S")" && pwd)"; S="$(readlink "$S")"; [[ $S != /* ]] && S="$D/$S"; done
  D="$(cd -P "$(dirname "$S")" && pwd)"`,
];

for (const command of ['bash app/bin/run.sh', 'cd app && ./bin/run.sh']) {
  testCalls(
    `a script finds the library beside it under ${command}`,
    OPENINGS.map((opening) => [
      `${command} # ${opening.split('\n')[0]}`,
      'ecs List',
      {
        inheritedEnv: {},
        files: { ...library, 'app/bin/run.sh': `#!/bin/bash\n${opening}\nsource "$D/lib.sh"\ncall List\n` },
      },
    ]),
  );
}

testCalls('the folder of a script', [
  [
    'source app/bin/load.sh; load; call Delete',
    'ecs Delete',
    { files: { ...library, 'app/bin/load.sh': 'load() { . "$(dirname "${BASH_SOURCE[0]}")/lib.sh"; }' } },
  ],
  ['D=$(cd app && pwd || aliyun ecs Delete >&2)', 'ecs Delete', { files: library }],
]);

const script = (text) => ({ files: { 'lib.sh': 'P=ecs', 'run.sh': text } });

testCalls('a test for the library', [
  ['./run.sh', 'ecs List', script('[ -f lib.sh ] && . ./lib.sh; aliyun "$P" List')],
  ['./run.sh # missing', '? List', script('[ -f no.sh ] && . ./no.sh; aliyun "$P" List')],
  ['./run.sh # removed', 'ecs Delete', script('rm lib.sh; [ -f lib.sh ] || aliyun ecs Delete')],
  ['./run.sh # in a loop', 'ecs Delete', script('while :; do [ -f lib.sh ] || aliyun ecs Delete; rm lib.sh; done')],
]);
