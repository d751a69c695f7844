import { GAP } from '../../code/gaps.ts';
import type { Sdk, SdkReading, SdkStep } from '../../code/types.ts';
import { lookUp } from '../../grammar/names.ts';
import {
  calling,
  callsOf,
  CLIENT,
  DATA,
  findMaker,
  readOther,
  readVerb,
  textOf,
  textsOf,
  toFlag,
  toKebab,
} from '../sdk.ts';

export const gcloudSdk: Sdk = {
  program: 'gcloud',
  modules: /\b(?:google\.cloud\.\w+|googleapiclient\.discovery)\b|@google-cloud\/[\w-]+/,
  hosts:
    /^(?:[\w-]+-)?(?:compute|container|storage|iam|iamcredentials|sqladmin|run|dns|pubsub|bigquery|spanner|redis|file|secretmanager|serviceusage|artifactregistry|cloud(?:resourcemanager|functions|kms|build|billing|scheduler))\.googleapis\.com|^www\.googleapis\.com\/(?:compute|storage)/,
  read,
};

const cliVerbs = {
  get: 'describe',
  list: 'list',
  search: 'list',
  insert: 'create',
  patch: 'update',
  upload: 'create',
  save: 'create',
  destroy: 'destroy',
};
const cliGroups: Record<string, string> = {
  secretmanager: 'secrets',
  resourcemanager: 'resource-manager',
  sqladmin: 'sql',
};
/** What these services return has methods that make calls of their own. */
const hasActiveResults = /^(?:storage|firestore|spanner|bigtable|dns|aiplatform)$/;
/** Hosted models, and the services that are no cloud's. */
const otherService =
  /^(?:vision|speech|texttospeech|translate|language|documentai|vertexai|videointelligence|gmail|drive|sheets|docs|slides|calendar|youtube|people|tasks|customsearch|exceptions)$/;

function read(steps: readonly SdkStep[]): SdkReading {
  const { name, given } = steps.at(-1)!;
  const maker = findMaker(steps)!;
  const isDiscovered = maker.name === 'build';
  const own = isDiscovered
    ? (textOf(maker.given!.field('0', 'servicename')) ?? GAP)
    : (steps[0]!.name.split('/')[1] ?? steps[2]!.name);
  const service = own.replace(/_v\d\w*$/, '').replaceAll(/[-_]/g, '');
  const isClient =
    isDiscovered ||
    /Client$|^(?:Storage|BigQuery|PubSub|Spanner|Firestore|Datastore|Logging|Bucket|Blob|from_service_account\w+)$/.test(
      maker.name,
    );
  if (otherService.test(service) || /^(?:predict|generate_?content)/i.test(name)) {
    return DATA;
  }

  if (maker === steps.at(-1) || (!isClient && service !== 'aiplatform')) {
    return isClient || service === 'aiplatform' ? CLIENT : readOther(name);
  }

  // A discovered API has a call without arguments for each collection.
  const found = isDiscovered && given!.entries().length === 0 ? undefined : readVerb(name, cliVerbs);
  if (!found) {
    return /^(?:execute|result)$/.test(name) ? DATA : CLIENT;
  }

  const library = isDiscovered ? 'googleapiclient' : steps[0]!.name.replace(/^google$/, 'google.cloud');
  if (service === 'bigquery' && /^(?:query|createQueryJob)/.test(name)) {
    return calling(
      ...textsOf(given!.field('0', 'query')).map((text) => ({
        ...callsOf(library, 'bq')('query', text),
        isUnknown: false,
      })),
    );
  }

  const projects = [given!, maker.given!].map((each) => each.find('project', 'projectid'));
  const project = toFlag(
    'project',
    projects.find(({ texts }) => texts.length > 0),
  );
  const hasOwnKeys = maker.name.startsWith('from_') || maker.given!.find('credentials', 'keyfilename').texts.length > 0;
  const words = [lookUp(cliGroups, service) ?? service, nameGroup(steps, found.noun) || undefined, found.verb];
  const givesClient = hasActiveResults.test(service) && !name.startsWith('download');
  return { gives: givesClient ? 'client' : 'data', calls: [callsOf(library, 'gcloud', hasOwnKeys)(words, project)] };
}

// The collection that a method acts on, which its own name gives, or else that of its object.
function nameGroup(steps: readonly SdkStep[], noun: string): string {
  const owner = steps.slice(0, -1).findLast((step) => step.name !== '[]')!.name;
  const isOwn = noun && !/^(?:from|as|to)-/.test(noun) && !/[a-z]sClient$/.test(owner);
  return toKebab(isOwn ? noun : owner.replace(/(?:Service)?Client$|^(?:get|list)_?/, ''))
    .replace(/^(?:blob|file)/, 'object')
    .replace(/^secret-?/, '')
    .replace(/(?<=[^s])$/, 's');
}
