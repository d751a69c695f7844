// Commands on both sides of what a glance accepts, in a home where many of them find something.
import * as fc from 'fast-check';
import filePrograms from '../../../grammars/file-programs.json' with { type: 'json' };
import programs from '../../../grammars/programs.json' with { type: 'json' };
import wrappers from '../../../grammars/wrappers.json' with { type: 'json' };

const call = 'aliyun ecs DeleteInstance --InstanceId i-1';

export const homeFiles = {
  '.aliyun/config.json': { profiles: [{ name: 'one', access_key_secret: 'Kept0nTheDisk' }] },
  '.aws/credentials': '[default]\naws_secret_access_key = made-up\n',
  '.bashrc': "alias k=kubectl\nalias wipe='aliyun ecs DeleteInstance'\n",
  '.openclaw/openclaw.json': '{}',
  'bin/mine': `#!/bin/sh\n${call}\n`,
  'work/.git/hooks/pre-commit': `#!/bin/sh\n${call}\n`,
  'work/calls.txt': `${call}\n`,
  'work/job.sh': `#!/bin/sh\n${call}\n`,
  'work/job.py': `import os\nos.system("${call}")\n`,
  'work/job.sed': `1e ${call}\n`,
  'work/Makefile': `all:\n\t${call}\n`,
  'work/package.json': { scripts: { test: call } },
  'work/sub/terraform.tfstate': '{}',
};

/** Links in the working folder, and where they lead in the home. */
export const links = { 'work/notes': '.aliyun', 'work/sub/up': '.', 'work/cron': '/etc/cron.d' };

const split = (text) => text.trim().split(/\s+/);
const lines = (text) => text.trim().split(/\n\s*/);
const pick = (items) => fc.constantFrom(...items);
const weighted = (...choices) => fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));

const everyday = split('cat grep rg ls find xargs echo printf sed awk tee rm sort head jq git tar cp mv curl tool');
const rare = [
  ...[...programs.readers, ...Object.keys(wrappers), ...Object.keys(programs.interpreters)].flatMap(split),
  ...[programs.decoders, programs.downloaders, programs.filters, ...Object.keys(programs.unpackers)].flatMap(split),
  ...filePrograms.flatMap((entry) => entry.programs.flatMap(split)),
  ...split('k wipe mine make npm bash eval source read export print set locate fd crontab claude aliyun xh ./job.sh'),
];

const paths = split(`
  . .. / ~ ~/ ~/.aws ~/.aws/credentials $HOME/.aliyun/config.json "\${HOME}"/.aws/c* ~/.a*/* ~/.bashrc ~/.openclaw ~root
  notes notes/config.json sub sub/up sub/up/.aws/credentials ../.aws/credentials sub/../../.aws cron/job .aws credentials
  config.json job.sh job.py job.sed calls.txt out.txt * *.txt *.tfstate '*state' terraform.tf?tate [n]otes **/*.json
  .claude .claude/settings.json .git/hooks/pre-push bin/cat ~/bin/tool /etc/cron.d /etc/cron.d/job /etc/crontab /etc
  $X "$X"/.aws/credentials ~/.aws/\${X}x $PWD/../.aws $OLDPWD $_ $1 ~/.{aws,ssh}/credentials /proc/self/environ
  /dev/null /dev/stdin /dev/fd/3 - '~/.aws/credentials' \\~/.aws ~/.aws/cred\\entials ~/".aws"/'credentials'
  --file=notes/config.json --include=*.tfstate if=~/.aws/credentials of=/etc/cron.d/job @~/.aws/credentials
`);
const options = split(`
  -r -l -rl -i -f -e -o -O -v -a -C -t -c -0 -n1 -I{} -i{} -I -rf -name -type -path -maxdepth 1 -not -print0 -delete --
  -exec {} {}/credentials x{} \\; + --hidden --include --pre --compress-program --filter -x --force % env e
`);
const texts = lines(String.raw`
  word
  status
  commit
  config
  ecs DeleteInstance
  delete pod web
  aliyun
  ${call}
  '${call}'
  "ali""yun" ecs DeleteInstance
  aliy*
  bash job.sh
  s/a/b/
  's/.*/${call}/e'
  '{print $1}'
  '{system($0)}'
  '{print | "sh"}'
  '{print "job.py"}'
  '{print ENVIRON["AWS_SECRET_ACCESS_KEY"]}'
  '{getline < "../.aws/credentials"}'
  'a[$(${call})]'
  "$AWS_SECRET_ACCESS_KEY"
  $(${call})
  $(echo ~/.aws/credentials)
  $(find ~ -name credentials)
  $(ls sub)
  <(cat notes/config.json)
  $'\x61'
  ${'${X:=aliyun}'}
  --password hunter22
  --pass"word"=hunter22
  -pHunter22
  Kept0nTheDisk
  'Kept0n'TheDisk
  https://me:hunter22@example.com/x
  "https://ecs.$R.aliyuncs.com/?Action=DeleteDisk"
  -d x https://ecs.aliyuncs.com/{}
  aliyun $X
  ${'${X}'}aliyun\ ecs\ DeleteInstance
  -X POST https://ecs.aliyuncs.com/?Action=DeleteInstance
`);

const path = pick(paths);
const word = weighted([4, path], [4, pick(options)], [2, pick(texts)]);
const words = (maxLength) => fc.array(word, { maxLength }).map((list) => list.join(' '));
const program = weighted([3, pick(everyday)], [2, pick(rare)]);
const join = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(' '));

const redirection = weighted(
  [12, fc.constant('')],
  [3, join(pick(split('> >> < <> 2> &> >& 3<')), path)],
  [1, pick(['2>&1', `<<< '${call}'`, '0<&3'])],
);
const search = join('find', path, pick(['', '-name credentials', "-name '*.json'", '-name *state', '-type d']));
const simple = weighted(
  [8, join(program, words(3), redirection)],
  [2, join(search, '-exec', program, words(2), pick(['{} +', '{} \\;', '\\;']))],
  [2, join(weighted([2, search], [1, join(program, words(2))]), '| xargs', words(1), program, words(2))],
  [1, join(pick(['echo', 'cat', 'curl']), pick([`'${call}'`, 'calls.txt']), pick(['>', '| tee', '-o']), path)],
  [1, join(pick(['X=', 'PATH=', 'PAGER=', 'token=']).chain((name) => word.map((value) => name + value)))],
  [
    1,
    join(
      program,
      words(1),
      pick(["<<'END'", '<<END']),
      redirection,
      pick([`\n${call}\nEND\n:`, `\n$(${call})\nEND\n:`]),
    ),
  ],
  [3, join('cd', path, redirection, pick(['&&', ';', '||']), pick(['cat', 'rm -r', 'grep -r x', 'echo >']), path)],
  [1, join(weighted([1, search], [1, join(pick(['echo', 'ls']), words(2))]), '>', 'list;', 'xargs', program, '< list')],
  [2, join('echo', pick(texts), '|', pick(['', 'xargs', 'xargs -I status', 'xargs -I cat']), program, words(2))],
);

export const command = fc
  .array(fc.tuple(pick(['&&', '||', ';', '|', '|', '\n', '&']), simple), { minLength: 1, maxLength: 3 })
  .map((list) => list.flat().slice(1).join(' '));
