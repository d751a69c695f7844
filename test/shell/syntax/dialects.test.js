import { testBlindSpots, testCalls, testHarmless } from '../../helpers/shell.js';

const zsh = { shell: 'zsh' };
const powershell = { shell: 'powershell' };

testCalls('what bash explains in other shells', [
  ['=aliyun ecs Delete', 'ecs Delete', zsh],
  ['repeat 2 noglob aliyun ecs Delete', 'ecs Delete', zsh],
  ['c=(aliyun ecs Delete); $c', 'ecs Delete', zsh],
  ['a=(Delete List); aliyun ${a[1]}', ['', 'Delete', 'List'], zsh],
  ['a=(ecs); a+=Delete; aliyun $a', ['ecs Delete', 'ecsDelete'], zsh],
  ['p=a; aliyun ${p:+--profile $p} ecs List', '--profile a ecs List', zsh],
  ['op=List; echo Delete | read op; aliyun $op', ['Delete', 'List'], zsh],
  ['aliyun ecs List | ConvertFrom-Json', 'ecs List', powershell],
  ['aliyun.exe ecs List; Write-Host "aliyun ecs Delete"', 'ecs List', powershell],
]);

testBlindSpots('what it does not', [
  ['echo *(e:aliyun a:)', 'zsh', zsh],
  ['zsh -c "echo *(e:\'aliyun a\':)"', 'zsh'],
  ['& "C:\\tools\\aliyun.exe" ecs Delete', 'powershell', powershell],
  ['C:\\tools\\Aliyun.exe ecs DeleteInstance', 'powershell', powershell],
  ['ali`yun ecs Delete', 'powershell', powershell],
  ['$r = aliyun ecs Delete', 'powershell', powershell],
  ['echo "aliyun ecs Delete" | iex', 'powershell', powershell],
  ['echo "a\\"; aliyun ecs Delete; echo "b"', 'powershell', powershell],
  ['powershell -EncodedCommand YQBsAGkA', 'decoded'],
]);

testHarmless('foreign syntax with no guarded name', [
  ['ls *(.om[1])', zsh],
  ['Get-ChildItem | ForEach-Object { $_.Name }', powershell],
  ['Get-Command aliyun', powershell],
]);
