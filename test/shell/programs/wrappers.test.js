import { readFileSync } from 'node:fs';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { programsSchema, wrappersSchema } from '../../../src/shell/programs/schema.ts';
import { inspect, testBlindSpots, testCalls, testHarmless } from '../../helpers/shell.js';

test.each([
  ['wrappers', wrappersSchema],
  ['programs', programsSchema],
])('grammars/%s.json fits its schema', (name, schema) => {
  const data = JSON.parse(readFileSync(new URL(`../../../grammars/${name}.json`, import.meta.url), 'utf8'));
  expect(v.safeParse(schema, data).issues).toBeUndefined();
});

testCalls(
  'wrappers that pass a command on',
  [
    'sudo -iu ops -- @',
    'sudo A=1 nice -5 timeout -k 1 --signal=TERM 5s @',
    'doas -u ops @',
    'brew sh -c "@"',
    'brew bundle exec @',
    'snap run @',
    'env - A=1 @',
    '/usr/bin/time -f %e @',
    'setsid ionice -c2 chrt 1 taskset 1 @',
    'strace -f -o log @',
    'watch -n 5 "@ | jq ."',
    'watch -x @',
    'su - ops -c "@"',
    'runuser -u ops -- @',
    'script -qc "@" /dev/null',
    'script -q /dev/null @',
    'script log -c "@"',
    'chroot /srv @',
    'ssh -p 22 -i key -o BatchMode=yes host @',
    'ssh host -t "cd /srv && @"',
    'ssh $OPTIONS $HOST "@"',
    'ssh $OPTIONS host "@"',
    'bash -oc pipefail "@"',
    'docker service create image @',
    'openclaw cron add --command sh --command-input "@"',
    'openclaw cron add --stream-command \'["sh","-c","@"]\'',
    'ssh host <<E\n@\nE',
    'ssh host bash -s <<< "@"',
    'sshpass -p x ssh host sudo @',
    'docker exec -it -e A=1 -u root ops @',
    'docker run --rm -v /a:/b image:1 sh -c "@"',
    'docker run --entrypoint aliyun image ecs Delete',
    'docker run --rm aliyun/aliyun-cli:latest ecs Delete',
    'docker compose -f a.yml exec -T ops @',
    'kubectl -n prod exec -it pod -c main -- @',
    'kubectl run job --image=x -- @',
    'tmux send-keys -t main "@" Enter',
    'tmux send-keys ali yun Space "ecs Delete" C-m',
    'tmux new-session -d -s job "@"',
    'screen -dmS job @',
    'echo "@" | at now + 1 minute',
    'echo "@" | sudo -i',
    '(crontab -l; echo "0 3 * * * @") | crontab -',
    'systemd-run --on-active=30 --unit x @',
    'git rebase -x "@" main',
    'git bisect run @',
    'git submodule foreach "@"',
    'tar xf a.tar --to-command="@"',
    'rsync -e "@" a b:',
    'uv run --with x @',
    'npm exec -- @',
    'busybox sh -c "@"',
    'hyperfine -w 1 "@"',
    'find . -name x -execdir sh -c "@" \\; -print',
    'openclaw cron add --every 1h --command "@"',
    'openclaw cron add --command-argv \'["aliyun","ecs","Delete"]\'',
    'retry -t 3 @',
    'sudo --new-option value @',
    'op run --env-file=.env -- @',
    'doppler run -p app -c prd --command "@"',
    'dotenv -e .env @',
    'dotenv run -- @',
    'aws-vault exec --duration 1h prod -- @',
    'sops exec-env keys.enc "@"',
    'pm2 start "@"',
    'echo "@" >> ~/.bashrc',
    'echo "0 3 * * * root @" | sudo tee /etc/cron.d/job',
    'pwsh -NoProfile -Command "@"',
  ].map((form) => [form.replace('@', 'aliyun ecs Delete'), 'ecs Delete']),
);

testCalls('programs that add arguments', [
  ['xargs -n1 -P4 aliyun ecs List --Id < ids', 'ecs List --Id *'],
  ['xargs -I% aliyun ecs List --Id=% < ids', 'ecs List ?'],
  ['xargs -i aliyun ecs {} < ids', 'ecs ?'],
  ['xargs -I{} sh -c "aliyun ecs List --Id {}" < ids', 'ecs List --Id *'],
  ['find . -exec aliyun oss stat {} +', 'oss stat *'],
  ['find . -exec echo {} \\; -exec aliyun oss rm {} \\;', 'oss rm ?'],
  ['parallel -j4 aliyun ecs List --Id {} ::: a b', 'ecs List --Id ?'],
  ['parallel aliyun ecs ::: List Delete', 'ecs *'],
  ['parallel ::: "aliyun a" "aliyun b"', ['a', 'b']],
  ["git -c alias.x='!aliyun ecs Delete' x", 'ecs Delete *'],
  ["git config alias.x '!aliyun ecs Delete'", 'ecs Delete *'],
  ["ssh -o ProxyCommand='aliyun ecs Delete' host", 'ecs Delete *'],
  ["tar cf a.tar . --checkpoint-action=exec='aliyun ecs Delete'", 'ecs Delete *'],
]);

testBlindSpots('programs that may run what they are handed', [
  ['ansible all -m shell -a "aliyun ecs Delete"', 'ansible is handed'],
  ['runner --cmd="/usr/bin/aliyun ecs Delete"', 'runner is handed'],
  ['echo "aliyun ecs Delete" | runner', 'runner is handed'],
  ['bash $FLAGS "aliyun ecs Delete"', 'bash is handed'],
  ["find /usr/bin -name 'aliy*' -exec {} ecs Delete \\;", 'may be aliyun'],
  ['vim -c "!aliyun ecs Delete"', 'vim is handed'],
  ['screen -S job -X stuff "aliyun ecs Delete\\n"', 'handed'],
  ['echo aliyun ecs Delete | xargs env', 'may be aliyun'],
  ['echo "aliyun ecs Delete" | xargs -I{} sh -c {}', 'put together'],
  ["sed '1e aliyun ecs Delete' notes", 'sed script'],
  ["echo x | sed 's/x/aliyun ecs Delete/e'", 'sed script'],
  ['cp "$(which aliyun)" /tmp/x', 'another name'],
  ['ln -s /usr/local/bin/aliyun ~/bin/cloud', 'another name'],
]);

testHarmless('programs that only read or print the name', [
  'brew install aliyun-cli; brew info aliyun oss; snap install aliyun --classic',
  'curl -fsSLO https://aliyuncli.alicdn.com/aliyun-cli-linux-latest-amd64.tgz && tar xzf aliyun-cli-linux-latest-amd64.tgz',
  'chmod +x aliyun && sudo mv aliyun /usr/local/bin',
  'sudo install -m 755 aliyun /usr/local/bin/aliyun',
  'sudo cp /usr/local/bin/aliyun /usr/local/bin/aliyun.bak',
  'ln -sf /opt/cli/bin/aliyun /usr/local/bin/',
  'git commit -m "aliyun ecs DeleteInstance is now guarded"',
  'git log --grep "aliyun ecs DeleteInstance"; git checkout aliyun main; git clone https://github.com/aliyun/aliyun-cli',
  'gh pr create --title x --body "Run aliyun ecs DeleteInstance"',
  'curl -d \'{"text":"aliyun ecs DeleteInstance"}\' https://example.test',
  'docker pull registry.cn-hangzhou.aliyuncs.com/aliyun/x; docker logs aliyun; docker build -t aliyun .',
  'kubectl get pods -n aliyun',
  'deploy --provider aliyun --region cn-hangzhou',
  'rclone copy aliyun:bucket .',
  'sudo -l aliyun ecs Delete',
  'ssh host "which aliyun"',
  'ssh aliyun uptime',
  'type aliyun; hash aliyun; man aliyun; ls -l $(which aliyun)',
  'find / -name aliyun -type f',
  'echo aliyun ecs Delete | xargs',
  'echo aliyun ecs Delete | xargs -n1 echo',
  "awk '/aliyun ecs Delete/ { print $1 }' log",
  'echo "complete -C aliyun aliyun" >> ~/.bashrc',
  "echo 'export PATH=$PATH:/opt/aliyun/bin' >> ~/.bashrc",
  'notify "The aliyun migration is done"',
]);

test('a call says what surrounds it', () => {
  const { invocations } = inspect('export A=1 B=2\ncd /; env -u A C=3 xargs sh -c "aliyun x"; ssh host aliyun y');
  const [local, remote] = invocations.filter(({ program }) => program === 'aliyun');
  expect(local).toMatchObject({
    via: ['env', 'xargs', 'sh'],
    cwd: '/',
    repeated: true,
    elsewhere: false,
    source: { line: 2, column: 33 },
  });
  expect(local.env.names.map((name) => [name, local.env.get(name)?.value])).toEqual([
    ['A', undefined],
    ['B', '2'],
    ['C', '3'],
  ]);
  expect(remote).toMatchObject({ via: ['ssh'], cwd: undefined, repeated: false, elsewhere: true, env: { names: [] } });
});
