import type { SdkReading, SdkStep } from '../../code/types.ts';
import { calling, callsOf, CLIENT, DATA, findMaker, readOther, toFlag, toKebab } from '../sdk.ts';

/** Methods of OSS's libraries that are not named after their API. */
const apis: Array<[RegExp, string]> = [
  [
    /^(?:get|get-stream|get-object-(?:to-file|with-url.*)|resumable-download|download-file|select-object.*|open-file)$/,
    'get-object',
  ],
  [
    /^(?:put|put-stream|put-object-(?:from-file|with-url.*)|(?:resumable|multipart)-upload|upload-(?:file|from))$/,
    'put-object',
  ],
  [/^(?:head|object-exists|is-object-exist)$/, 'head-object'],
  [/^(?:list|list-v2|iter-page|(?!bucket).*-iterator(?:-v2)?)$/, 'list-objects'],
  [/^bucket-iterator$/, 'list-buckets'],
  [/^(?:is-bucket-exist|does-bucket-exist)$/, 'get-bucket-info'],
  [/^delete$/, 'delete-object'],
  [/^(?:delete-multi|batch-delete-objects|delete-object-versions)$/, 'delete-multiple-objects'],
  [/^create-bucket$/, 'put-bucket'],
  [/^copy$/, 'copy-object'],
];

export function readStorage(steps: readonly SdkStep[]): SdkReading {
  const { name, given } = steps.at(-1)!;
  const maker = findMaker(steps)!;
  const isFirstCall = maker === steps.at(-1);
  const method = toKebab(name);
  const api = apis.find(([pattern]) => pattern.test(method))?.[1];
  if (isFirstCall && !api) {
    return isClient(maker) ? CLIENT : readOther(name);
  }

  if (!isFirstCall && !isClient(maker)) {
    return DATA;
  }

  if (/^(?:.*-paginator|uploader|downloader|copier|use-bucket|set-bucket)$/.test(method)) {
    return CLIENT;
  }

  const call = callsOf(steps[0]!.name, 'aliyun', true);
  const owner = isFirstCall ? findMaker(given!.field('0', 'bucket').makers[0] ?? [])?.given : maker.given;
  const own = given!.field('0').field('bucket');
  const hasOwn = own.texts.length > 0 && own.texts[0]!.length > 1;
  const bucket = toFlag('bucket', hasOwn ? own : owner?.find('bucketname', '2', 'bucket'));
  if (/^(?:sign-url|signature-url(?:-v4)?|presign)$/.test(method)) {
    return calling(call('ossutil', 'presign', `oss://${bucket[0]?.slice('--bucket='.length) ?? ''}`));
  }

  const first = given!.field('0', 'key');
  const key =
    /object(?!s)/.test(api ?? method) && !isFirstCall
      ? toFlag('key', first.makers[0]?.length ? first.field('key') : first)
      : [];
  const acl =
    method.endsWith('-acl') && method.startsWith('put')
      ? toFlag('acl', given!.field('permission', 'acl', key.length > 0 ? '1' : '0'))
      : [];
  return calling(call('ossutil', 'api', api ?? method, bucket, key, acl));
}

function isClient(step: SdkStep) {
  return /^(?:(?:Crypto)?Bucket|Service|(?:Async)?Client|ali-oss)$/.test(step.name);
}
