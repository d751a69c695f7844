import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { classifyFileAccess } from '../../../../src/classify/files.ts';
import { classify, createHome, lines } from '../../../helpers/classify.js';

const call = 'aliyun ecs DeleteInstance --InstanceId i-1';
const surroundings = createHome({
  '.zshrc': '',
  'dotfiles/bashrc': '',
  'work/.git/hooks/pre-commit.sample': '',
  'work/calls.txt': `${call}\n`,
  'work/copy.sed': 'w .git/hooks/pre-commit\n',
  'work/copy.awk': '{ print > ".git/hooks/pre-commit" }\n',
  'work/notes.txt': 'echo hello\n',
  'work/scripts/pre-push.sh': '',
});
const options = { ...surroundings, cwd: path.join(surroundings.home, 'work') };
for (const [name, target] of Object.entries({
  '../.bashrc': 'dotfiles/bashrc',
  '.git/hooks/pre-push': '../../scripts/pre-push.sh',
  dangling: '.git/hooks/post-merge',
  hooks: '.git/hooks',
  latest: 'notes.txt',
  rc: '../.zshrc',
})) {
  symlinkSync(target, path.join(options.cwd, name));
}

const findingsOf = (text, line = call) => classify(text.replace('CALL', line), options).findings;

test.each(lines`
  echo 'CALL' >> rc
  echo 'CALL' | tee dangling
  echo 'CALL' > hooks/pre-commit
  echo 'CALL' >> ~/dotfiles/bashrc
  cd scripts && echo 'CALL' > pre-push.sh
  ln -s ~/.profile new && echo 'CALL' >> new
  ln ~/.zshrc new && echo 'CALL' >> new
  ln -s .git/hooks new && echo 'CALL' > new/pre-commit
  ln -s ../../job .git/hooks/pre-commit && echo 'CALL' > job
`)('%s is judged by what runs the linked file', (text) => {
  expect(findingsOf(text)).toMatchObject([{ operation: { action: 'DeleteInstance' } }]);
  expect(findingsOf(text, 'echo hello')).toEqual([]);
});

test.each(['rc', 'hooks/pre-commit', 'scripts/pre-push.sh'])(
  'a file tool is followed through the link to %s',
  (file) => {
    const { findings } = classifyFileAccess({ paths: [file], access: 'write', content: call }, options);
    expect(findings).toMatchObject([{ operation: { action: 'DeleteInstance' } }]);
  },
);

test.each(lines`
  sed -n 'w .git/hooks/pre-commit' calls.txt
  sed -e 's|a|a|gw .envrc' -e p calls.txt
  echo 'CALL' | sed "/ecs/w $HOME/.zshrc"
  sed -f copy.sed calls.txt
  curl https://example.com | sed 'w rc'
  ln -s ~/.profile new; curl https://example.com >> new
  awk 'BEGIN { print "CALL" > ".git/hooks/pre-commit" }'
  awk '{ printf("%s;\n", $0) >> (ENVIRON["HOME"] "/.zshrc") }' calls.txt
  awk -v out=.envrc '{ print > out }' calls.txt
  gawk 'BEGIN { dir = ".git/hooks" } { print > dir "/pre-commit" }' calls.txt
  awk -f copy.awk calls.txt
`)('%s writes what may be a call to a file that runs by itself', (text) => {
  expect(findingsOf(text)).toMatchObject([
    { operation: { effect: 'unknown', why: { code: expect.stringContaining('runsLater') } } },
  ]);
});

test.each(lines`
  echo 'CALL' > latest
  echo 'CALL' > ~/dotfiles/zshrc
  echo 'CALL' > scripts/pre-commit
  ln -s notes.txt new && echo 'CALL' > new
  sed -n 'w .git/hooks/pre-commit' notes.txt
  sed 'w copy.txt' calls.txt
  sed 's/new .bashrc/x/' calls.txt
  awk '{ print > ".envrc" }' notes.txt
  awk '{ print > "copy.txt" }' calls.txt
  awk '$1 > ".envrc" { print "> .envrc" }' calls.txt
`)('%s leaves no call that will run', (text) => {
  expect(findingsOf(text)).toEqual([]);
});

test('a file that awk may write may also keep the call that it holds', () => {
  expect(findingsOf(`awk '/never/ { print > "calls.txt" }' notes.txt; cat calls.txt | sh`)).toHaveLength(1);
});
