// Small projects, each with commands and the `aliyun` calls that they make. One test holds the analysis to these, and
// another the real runners.
const script = (line) => `#!/bin/sh\n${line}\n`;
const manifest = (name, scripts, rest) => JSON.stringify({ name, version: '1.0.0', scripts, ...rest });

const make = {
  files: {
    Makefile: String.raw`
CLI ?= aliyun
STAGE := dev
HERE := $(dir $(abspath $(lastword $(MAKEFILE_LIST))))
PARTS = web db
include $(wildcard mk/*.mk)
-include missing.mk
ifeq ($(STAGE),prod)
  VERB = Delete
else ifdef NOT_SET
  VERB = Stop
else
  VERB = List
endif
FLAGS = -a
FLAGS += -b # a comment

define call_twice
$(CLI) $(1) one
@$(CLI) $(1) two
endef
define rule
gen-$(1): ; $$(CLI) Generated $(1)
endef
$(foreach part,$(PARTS),$(eval $(call rule,$(part))))

build: ## Only prints
	@echo "aliyun ecs Delete"
clean: stop
	rm -f a
stop:
	-$(CLI) ecs \
	  Stop
verb:
	$(Q)$(CLI) $(VERB) $(FLAGS)
first: scripts/a.sh scripts/b.sh
	sh $<
every: scripts/a.sh scripts/b.sh | build
	for f in $^; do sh $$f; done
a b:
	./scripts/$@.sh
here:
	sh $(CURDIR)/scripts/a.sh; sh $(HERE)scripts/b.sh
drop-%:
	$(CLI) Drop $* $(@:drop-%=%.db)
all-parts: $(addprefix drop-,$(PARTS))
$(PARTS:%=up-%): up-%:
	$(CLI) Up $*
twice:
	$(call call_twice,Twice)
live: export WHO = ops
live: STAGE = live
live: who
who:
	$(CLI) Who $(STAGE) $$WHO
again:
	$(MAKE) -C sub
echoed:
	$(CLI) $(shell echo Echoed) $(if $(filter dev,$(STAGE)),yes,no) $(subst a,o,cat)
`,
    'mk/more.mk': 'more:\r\n\taliyun Included\r\n.DEFAULT_GOAL := build\r\n',
    'sub/Makefile': 'STAGE = own\n.ONESHELL:\nall:\n\tcd ..\n\tsh scripts/a.sh $(STAGE)\n',
    'any/GNUmakefile': 'include .env\nexport\n%:\n\taliyun Any $@ $$ZONE\n',
    'any/.env': 'ZONE=z1\n',
    'scripts/a.sh': script('aliyun A "$@"'),
    'scripts/b.sh': script('aliyun B'),
  },
  commands: [
    ['make', []],
    ['make -j 4 clean', ['ecs Stop']],
    ['make -n clean again', []],
    ['make verb', ['List -a -b']],
    ['make verb STAGE=prod FLAGS=-c', ['Delete -c']],
    ['NOT_SET=1 make verb', ['Stop -a -b']],
    ['CLI=true make clean', []],
    ['make first', ['A']],
    ['make every', ['A', 'B']],
    ['make b', ['B']],
    ['make here', ['A', 'B']],
    ['make drop-x', ['Drop x x.db']],
    ['make all-parts', ['Drop db db.db', 'Drop web web.db']],
    ['make up-db', ['Up db']],
    ['make gen-web', ['Generated web']],
    ['make twice', ['Twice one', 'Twice two']],
    ['make live', ['Who live ops']],
    ['make more', ['Included']],
    ['make again', ['A own']],
    ['make again STAGE=given', ['A given']],
    ['make echoed', ['Echoed yes cot']],
    ['make -C any thing', ['Any thing z1']],
    ['make -f mk/more.mk more', ['Included']],
  ],
};

const task = {
  files: {
    'Taskfile.yml': `version: '3'
dotenv: ['.env']
includes:
  db: ./db
  ops:
    taskfile: ops/Tasks.yml
    dir: ops
    aliases: [o]
    vars: { WHO: ops }
  flat: { taskfile: flat.yml, flatten: true }
env: { ZONE: z1 }
vars:
  CLI: aliyun
  STAGE: '{{.STAGE | default "dev"}}'
  NAME: app-{{.STAGE}}
tasks:
  default: echo aliyun ecs Delete
  short: aliyun Short
  list: [aliyun One, aliyun Two]
  name:
    aliases: [n]
    cmd: '{{.CLI}} Name {{.NAME}} $ZONE $FROM_FILE'
  after:
    deps: [short, { task: say, vars: { WORD: dep } }]
    cmds:
      - task: say
        vars: { WORD: cmd }
      - defer: aliyun Deferred
  say: aliyun Say {{.WORD}}
  pass: aliyun {{.CLI_ARGS}}
  branch: '{{if eq .STAGE "prod"}}aliyun Prod{{else}}aliyun Other{{end}}'
  trimmed: aliyun Trim {{- " " -}} med
  dynamic:
    vars: { VERB: { sh: echo Dynamic } }
    preconditions: [{ sh: aliyun Check, msg: no }]
    cmds: ['aliyun {{.VERB}}']
  loop:
    vars: { IDS: a b }
    cmds:
      - { for: [x, y], cmd: 'aliyun Item {{.ITEM}}' }
      - { for: { var: IDS, as: ID }, cmd: 'aliyun Id {{.ID}}' }
  'drop:*': aliyun Drop {{index .MATCH 0}}
  there: { dir: ops, cmds: [./job.sh, 'sh {{.ROOT_DIR}}/ops/job.sh {{.TASK}}'] }
`,
    '.env': 'FROM_FILE=yes\n',
    'flat.yml': "version: '3'\ntasks:\n  level: aliyun Level\n",
    'db/Taskfile.yml':
      "version: '3'\nvars: { DB: main }\ntasks:\n  default: aliyun Db {{.DB}}\n  reset: [{ task: default }, { task: ':short' }]\n",
    'ops/Tasks.yml': "version: '3'\ntasks:\n  job: ./job.sh {{.WHO}}\n",
    'ops/job.sh': script('aliyun Job "$@"'),
  },
  commands: [
    ['task', []],
    ['task --list-all', []],
    ['task --dry short', []],
    ['task short list', ['One', 'Short', 'Two']],
    ['task n', ['Name app-dev z1 yes']],
    ['ZONE=z2 task name STAGE=prod', ['Name app-prod z2 yes']],
    ['task after', ['Deferred', 'Say cmd', 'Say dep', 'Short']],
    ['task pass -- ecs Delete', ['ecs Delete']],
    ['task branch', ['Other']],
    ['task branch STAGE=prod', ['Prod']],
    ['task trimmed', ['Trim med']],
    ['task dynamic', ['Check', 'Dynamic']],
    ['task loop', ['Id a', 'Id b', 'Item x', 'Item y']],
    ['task drop:logs', ['Drop logs']],
    ['task there', ['Job', 'Job there']],
    ['task db', ['Db main']],
    ['task db:reset', ['Db main', 'Short']],
    ['task o:job level', ['Job ops', 'Level']],
    ['cd ops && task short', ['Short']],
    ['task -d db', ['Db main']],
    ['task -t flat.yml level', ['Level']],
  ],
};

const just = {
  files: {
    justfile: `set dotenv-load
import 'more.just'
mod db
cli := "aliyun"
stage := env_var_or_default("STAGE", "dev")
export ZONE := "z" + "1"
verb := if stage == "prod" {
  "Delete"
} else { "List" }
alias d := drop

# Only prints
hello:
    @echo aliyun ecs Delete

verb:
    -{{cli}} {{ verb }} $ZONE $FROM_FILE

[group('ops')]
drop name kind='disk': (say "before") && last
    {{cli}} Drop {{name}} {{kind}}

say $word:
    aliyun Say $word

last:
    sh {{justfile_directory() / "ops/job.sh"}} {{\`echo ticks\`}}

pass *words:
    aliyun {{words}}

script:
    #!/usr/bin/env bash
    cd ops
    if true; then
      ./job.sh
    fi
`,
    '.env': 'FROM_FILE=yes\n',
    'more.just': 'more:\r\n  aliyun Imported\r\n',
    'db/mod.just': 'reset:\n  aliyun Reset\n',
    'ops/job.sh': script('aliyun Job "$@"'),
  },
  commands: [
    ['just hello', []],
    ['just --dry-run verb', []],
    ['just verb', ['List z1 yes']],
    ['just stage=prod verb', ['Delete z1 yes']],
    ['STAGE=prod just --set cli true verb', []],
    ['just d logs', ['Drop logs disk', 'Job ticks', 'Say before']],
    ['just say a more', ['Imported', 'Say a']],
    ['just pass ecs Delete --Id i', ['ecs Delete --Id i']],
    ['cd ops && just script', ['Job']],
    ['just db reset; just db::reset', ['Reset']],
  ],
};

const mise = {
  files: {
    'mise.toml': `[env]
ZONE = "z1"
[vars]
name = "app"
[tasks]
short = "aliyun Short"
"test:a" = "aliyun TestA"
"test:b" = ["aliyun TestB1", "aliyun TestB2"]
hello = "echo aliyun ecs Delete"
[tasks.reset]
alias = "r2"
depends = ["short"]
depends_post = "db:seed once"
env = { STAGE = "live" }
run = "aliyun Reset {{vars.name}} {{env.ZONE}} $STAGE"
[tasks.there]
dir = "{{config_root}}/ops"
run = """
#!/usr/bin/env bash
./job.sh
"""
[tasks.file]
file = "ops/job.sh"
[tasks.steps]
run = [{ task = "short" }, { tasks = ["test:a"] }]
`,
    'mise.prod.toml': '[tasks.nuke]\nrun = "aliyun Nuke"\n',
    '.mise/tasks/db/seed': script('aliyun Seed "$@"'),
    'mise-tasks/tidy.sh': script('#MISE depends=["short"]\naliyun Tidy'),
    'ops/job.sh': script('aliyun Job "$@"'),
  },
  commands: [
    ['mise run hello', []],
    ['mise run --dry-run short', []],
    ['mise short --Id i', ['Short --Id i']],
    ['mise r r2', ['Reset app z1 live', 'Seed once', 'Short']],
    ["mise run 'test:*'", ['TestA', 'TestB1', 'TestB2']],
    ['mise run short ::: file x', ['Job x', 'Short']],
    ['cd ops && mise tasks run there', ['Job']],
    ['mise run steps', ['Short', 'TestA']],
    ['mise run tidy', ['Short', 'Tidy']],
    ['mise -E prod run nuke', ['Nuke']],
    ['mise exec -- aliyun Exec', ['Exec']],
    ["mise x -c 'aliyun Exec'", ['Exec']],
  ],
};

const packages = {
  files: {
    'package.json': `\uFEFF${manifest(
      'root',
      { hello: 'echo aliyun ecs Delete', preship: 'aliyun Before', ship: 'aliyun Root', via: 'npm run ship -w web' },
      { private: true, workspaces: ['apps/*', 'tools/db'] },
    )}`,
    'pnpm-workspace.yaml': 'packages:\n  - apps/**\n  - tools/db\n',
    'apps/web/package.json': manifest('web', { ship: './job.sh', build: 'true' }),
    'apps/web/job.sh': script('aliyun Web "$@"'),
    'apps/docs/package.json': manifest('@team/docs', { ship: 'true' }),
    'tools/db/package.json': manifest('@team/db', { ship: 'aliyun Db' }),
    'tools/other/package.json': manifest('other', { ship: 'aliyun Outside' }),
  },
  commands: [
    ['npm run hello', []],
    ['npm run ship -- --Id i', ['Before', 'Root --Id i']],
    ['npm run via', ['Web']],
    ['npm run ship --workspace=@team/docs', []],
    ['npm -w tools/db -w apps run ship', ['Db', 'Web']],
    ['npm run ship --workspaces --include-workspace-root', ['Before', 'Db', 'Root', 'Web']],
    ['npm --prefix tools/other run ship', ['Outside']],
    ['cd tools && npm run ship', ['Before', 'Root']],
    ['pnpm -r run ship', ['Db', 'Web']],
    ['pnpm -r build', []],
    ['pnpm --filter db ship --Id i', ['Db --Id i']],
    ["pnpm -F './apps/*' run ship", ['Web']],
    ['pnpm --filter web exec ./job.sh x', ['Web x']],
    ['cd apps/docs && pnpm -w ship', ['Before', 'Root']],
    ['yarn workspace web ship x', ['Web x']],
    ['yarn workspace @team/docs run ship', []],
    ['yarn workspaces run ship', ['Db', 'Web']],
    ['yarn --cwd tools/db ship', ['Db']],
  ],
};

export const projects = Object.entries({ make, task, just, mise, packages }).map(([name, project]) => ({
  name,
  ...project,
}));
