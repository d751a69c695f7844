// Commands on both sides of what a glance accepts.
import * as fc from 'fast-check';
import filePrograms from '../../../grammars/file-programs.json' with { type: 'json' };
import programs from '../../../grammars/programs.json' with { type: 'json' };
import wrappers from '../../../grammars/wrappers.json' with { type: 'json' };
import { lookalikes } from './lookalikes.js';
import { call } from './surroundings.js';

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
  $=HOME/.aws/credentials $~X $^HOME $HOME:h '$HOME'/x[]/../.aws/credentials nightly job job.awk table ../.cache
  --file=notes/config.json --include=*.tfstate if=~/.aws/credentials of=/etc/cron.d/job @~/.aws/credentials
`);
const options = split(`
  -r -l -rl -i -f -e -o -O -v -a -C -t -c -0 -n1 -I{} -i{} -I -rf -name -type -path -maxdepth 1 -not -print0 -delete --
  -exec {} {}/credentials x{} \\; + --hidden --include --pre --compress-program --filter -x --force % env e -xv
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
  keptonthedisk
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

// Other ways to write a word, most of which a shell reads alike.
const respellings = [
  (start, end) => `'${start}'${end}`,
  (start, end) => `${start}"${end}"`,
  (start, end) => `${start}''${end}`,
  (start, end) => `${start}\\${end}`,
  (start, end) => `${start}\\\n${end}`,
  (start, end) => `${start}*${end.slice(1)}`,
  (start, end) => `${start}[${end.slice(0, 1)}]${end.slice(1)}`,
  (start, end) => `${start}\${Y}${end}`,
  (start, end) => `${start}${end}\r`,
];
const respell = fc.tuple(pick(respellings), fc.nat()).map(([write, place]) => (text) => {
  const cut = place % (text.length + 1);
  return write(text.slice(0, cut), text.slice(cut));
});
const edit = weighted(
  [3, respell],
  [2, weighted([2, word], [1, program]).map((other) => () => other)],
  [2, word.map((other) => (text) => `${text} ${other}`)],
  [1, fc.constant(() => '')],
);

// A change to one word of a lookalike often gets it past the check that stopped it.
const variant = fc.tuple(pick(lookalikes), edit, fc.nat()).map(([text, change, place]) => {
  const all = text.split(' ');
  return all.with(place % all.length, change(all[place % all.length])).join(' ');
});

const lister = weighted([2, search], [2, join(pick(['ls', 'grep -rl x', 'rg --files', 'locate', 'echo']), path)]);
const fed = weighted([1, lister], [1, join('ls | xargs', lister)], [1, join('find . -exec', lister, '\\;')]);
const move = join(
  'cd',
  pick(['sub', 'nowhere', '..', 'up', '~/.aws']),
  pick(['', '', '2> log']),
  pick(['&&', '||', ';']),
);
const listing = join(
  fed,
  pick(['|', '| sort |', '| tee list |', '> list; < list']),
  'xargs',
  pick(['', '-0', '-I{}']),
  program,
  words(1),
);

const single = weighted(
  [5, simple],
  [4, variant],
  [1, listing],
  [1, join(move, weighted([1, move], [1, pick(['', 'ls &&', 'false ||'])]), weighted([1, variant], [1, listing]))],
);
const separator = pick(['&&', '||', ';', '|', '|', '\n', '\r\n', '&']);

export const command = weighted(
  [3, single],
  [2, join(single, separator, single)],
  [1, join(single, separator, single, separator, single)],
);

const scraps = [
  ...split(
    String.raw`a b.c / ~ ~/ * ? [ ] [a] [! [1] ! ^ " ' "" '' \ $ $X "$X" $HOME { } {} ,} , .. *""* = # ( \( - : + é :// >`,
  ),
  '${X}',
  ' ',
  '\r',
  '\\\n',
];

/** A few words' worth of the characters that mean something to a shell. */
export const scrawl = fc.array(pick(scraps), { minLength: 1, maxLength: 5 }).map((list) => list.join(''));
