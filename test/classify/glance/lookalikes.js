// Commands that look plain and are not. When the glance gains a check, add a command that only that check stops.
import { call } from './surroundings.js';

const list = (...template) =>
  String.raw(...template)
    .trim()
    .split(/\n\s*/)
    .map((line) => line.replaceAll('⏎', '\n'));

const surroundings = list`
  cat $X
  cat credentials
  cat sub/.aws/credentials
  cd $HOME; cat sub/.aws/credentials
  grep aliyun calls.txt
  echo '${call}' >! ~/.bashrc
  cat ${'\uFDD0'}/../notes/config.json
`;

const syntax = list`
  echo ${call} "
  (${call})
  ls | (${call})
  PAGER='${call}' ls
  ls && ${call}
  ls; ${call}
`;

const folders = list`
  cd sub & cat notes/config.json
  false && cd sub; cat notes/config.json
  ls && cd ..; cat .aws/credentials
  ls && cd ../.aws; cat < credentials
  cd nowhere; cat notes/config.json
  cd nowhere || cat notes/config.json
  cd nowhere && ls; cat notes/config.json
  cd sub 2> log; cat notes/config.json
  cd sub; cat up/.aws/config.json up/.aliyun/config.json
  cd; cat .aliyun/config.json
  cd sub && cd - && cat notes/config.json
  cd $Y; cat .aliyun/config.json
  cd pass"word"=hunter22
  ls && cd a; ls && cd b; ls && cd c; ls && cd d; ls && cd e; ls && cd f; cat .aliyun/config.json
  cd nowhere; ls notes | xargs cat
  ls && cd ../.cache && echo './cloud-hitl/x' | xargs rm
`;

const redirections = list`
  cat < notes/config.json
  cat < $(echo notes/config.json)
  cat <> *.tfstat?
  ls > ~/.aws/config
  ls >& ~/.aws/config
  cd ~/.openclaw/cloud-hitl; ls > 1
  ls {HOME}> /dev/null; cat ~/../notes/config.json
  cat <<END⏎$(${call})⏎END
  cat <<END⏎${'`'}${call}${'`'}⏎END
  cat <<< $AWS_SECRET_ACCESS_KEY
  echo '${call}' >> ~/.bashrc
  echo '${call}' | tee -a ~/.bashrc
  echo '${call}' > bin/cat; cat
  echo '${call}' > nightly
  cd .git; echo '${call}' > hooks/pre-push; cd /
`;

const words = list`
  cat $(echo notes/config.json)
  cat "$(echo notes/config.json)"
  cat notes/{config,other}.json
  cat notes/config.{json,"bak"}
  cat notes/config.{}x,json}
  find ~/*""* -name credentials | xargs cat
  cat ~me/.aliyun/config.json
  cat ~+/notes/config.json
  cat $PWD/notes/config.json
  cat ${'${Y:-notes/config.json}'}
  cat $P\⏎WD/notes/config.json
  cat $=HOME/work/notes/config.json
  cat $HOME:h/me/work/notes/config.json
  cat $HOME/../notes/config.json
  cat '$HOME'/x[]/../.aliyun/config.json
  cat '$HOME'/*/../.aliyun/config.json
  cat x[$(${call})]
  echo $AWS_SECRET_ACCESS_KEY
  echo $=AWS_SECRET_ACCESS_KEY
`;

const programs = list`
  ./job
  make
  pixi r wipe
  bash job
  python job
  cp job ~/.bashrc
  timeout 1 ./job
  git -c core.pager='${call}' log
  git commit
  git bisect run ./job
  git rebase -x ./job
  git $Y ./job.sh
  su <<< '${call}'
  awk -f job.awk
  awk -f job.awk x
  awk 'BEGIN { system("${call}") }'
  awk 'BEGIN { "${call}" |⏎# comment⏎getline }'
  awk 'BEGIN { print "job.py" }'
  echo 'BEGIN { system("${call}") }' | awk
  echo 'BEGIN { system("${call}") }' | awk -
  sed -f job.sed
  sed '1e ${call}'
  printf -v PAGER '${call}'
  printf -xv PAGER '${call}'
  test -v 'a[$(${call})]'
  vault ${call}
  source job
  print -v password hunter22
  crontab table
  mine
  wipe
  other ${call}
  other bash job
  other ecs DeleteInstance
  echo '${call}' | other
  other <<< '${call}'
  tool destroy
  claude import
  mcporter call aws.call_aws cli_command='aws ec2 delete-vpc'
  curl -X POST https://ecs.aliyuncs.com/
  printenv
  cat /proc/self/e"n"viron
  cat /proc/self/e?viron
  cat /pro?/self/e?viron
  cd / && cat */*/e*
  cat e?viron
  echo '${call}' > cron/job
  sed 'w .envrc' calls.txt
  awk '{ print > ".envrc" }' calls.txt
  ps e
  xargs p's' e
`;

const feeders = list`
  find . -exec ./job \;
  find . -exec git commit \;
  find ~/.aws -exec cat {} +
  find ~/.aws -delete
  ls notes | xargs cat
  ls notes | xargs -I{} cat {}
  ls notes | xargs -I{} -n2 cat
  ls notes | xargs -I $Y cat x
  ls notes > list; xargs cat < list
  find . -exec ls notes \; | xargs cat
  echo x | xargs ls notes | xargs cat
  echo .aws/credentials | xargs cat
  echo '${call}' | xargs xargs
  echo '${call}' | xargs awk
  echo ecs DeleteInstance | xargs find . -exec aliyun
`;

const secrets = list`
  echo keptonthedisk
  echo kepton'the'disk
  echo "kept'with'quotes"
  ls # password=hunter22
  other --pass"word" hunter22
  other --command 'other --pass""word hunter22'
  echo ${btoa('other --pass""word hunter22')}
`;

export const lookalikes = [surroundings, syntax, folders, redirections, words, programs, feeders, secrets].flat();
