import { createAdvisers } from '../advisers/list.ts';
import { createMemory } from '../advisers/memory.ts';
import type { Adviser } from '../advisers/types.ts';
import { probeStore } from '../audit/log.ts';
import { classifyCommand } from '../classify/command.ts';
import type { ClassifyOptions, Finding } from '../classify/types.ts';
import type { Language } from '../model/reason.ts';
import { listScope } from '../model/scope.ts';
import { createPolicy } from '../policy/policy.ts';
import { labels } from '../prompt/labels.ts';
import { listInstalled } from '../providers/installed.ts';
import type { Installation } from '../settings/paths.ts';
import type { Settings } from '../settings/schema.ts';
import { attempt, type Check } from './check.ts';
import { because } from './reasons.ts';

type Subject = Installation & {
  settings: Settings;
  settingsError?: string;
  classifyOptions: ClassifyOptions;
  language: Language;
};

/** The checks that are the same under every host: the settings, the clouds, the advisers and the store. */
export async function checkInstallation(subject: Subject): Promise<Check[]> {
  const { settings, settingsError, classifyOptions, env, dataDirectory: directory } = subject;
  if (settingsError) {
    return [{ name: because('settings'), status: 'fail', detail: settingsError, fix: because('mendSettings') }];
  }

  // A made-up read shows where each CLI's calls would land, and which advisers would hear of them. It is never run.
  const clouds = listInstalled(classifyOptions.guarded.providers, env).map(({ program }) => ({
    program,
    classification: classifyCommand(`${program} sample list-things`, classifyOptions),
  }));
  const policy = createPolicy(settings);
  const rulings = clouds.flatMap(({ classification }) => policy.judge(classification, {}));
  const advisers = createAdvisers(settings, { ...subject, memory: createMemory() }).filter(
    (adviser) => !adviser.isOptional || adviser.wants({ toolName: '', rulings }),
  );
  return Promise.all([
    checkSettings(settings),
    ...(settings.mode === 'observe'
      ? [{ name: because('mode'), status: 'warn', detail: because('observing'), fix: because('enforce') } as const]
      : []),
    ...(clouds.length === 0 ? [{ name: because('clouds'), status: 'ok', detail: because('noClouds') } as const] : []),
    ...clouds.map(({ program, classification }) => checkCloud(program, classification.findings[0], subject.language)),
    ...advisers.map((adviser) => checkAdviser(adviser, subject.language)),
    attempt(because('store'), because('mendStore'), () =>
      because('writable', { detail: probeStore({ ...settings.audit, env, directory }), folder: directory }),
    ),
  ]);
}

function checkSettings({ enabled, effects, rules }: Settings): Check {
  const name = because('settings');
  const open = (['destructive', 'secret', 'unknown'] as const).filter((effect) => effects[effect] === 'allow');
  if (!enabled) {
    return { name, status: 'fail', detail: because('off'), fix: because('switchOn') };
  }

  return open.length > 0
    ? {
        name,
        status: 'warn',
        detail: because('open', { effects: open.join(', ') }),
        fix: because('askFor', { effect: open[0]! }),
      }
    : { name, status: 'ok', detail: because('valid', { count: rules.length }) };
}

function checkCloud(program: string, finding: Finding | undefined, language: Language): Check {
  const words = labels[language];
  const scope = listScope(finding?.operation ?? {}).map(
    ([key, value]) => `${words.scope[key]}${words.colon}${value ?? words.unresolved}`,
  );
  return { name: program, status: 'ok', detail: because('guarded', { scope: scope.join(' · ') }) };
}

async function checkAdviser({ title, fix, isOptional, probe }: Adviser, language: Language): Promise<Check> {
  const check = await attempt(title[language], fix, probe);
  return check.status === 'fail' && isOptional
    ? { ...check, status: 'warn', detail: because('alone', { cause: check.detail }) }
    : check;
}
