import { GAP } from '../../code/gaps.ts';
import type { Given, SdkReading, SdkStep } from '../../code/types.ts';
import { calling, CLIENT, DATA, findMaker, REQUEST, textOf, toKebab } from '../sdk.ts';
import { localMethod, toCliCalls } from './sdk-words.ts';

/** Reads a call of either version of the JavaScript SDK. */
export function readJavaScript(steps: readonly SdkStep[], earlier: ReadonlyArray<readonly SdkStep[]>): SdkReading {
  const library = steps[0]!.name;
  const { name, given } = steps.at(-1)!;
  const maker = findMaker(steps)!;
  const settings = [...earlier.flat(), maker].flatMap((step) => step.given?.field('0') ?? []);
  const call = (made: readonly SdkStep[], action: string, fields: Given | undefined) =>
    toCliCalls(library, serviceOf(made), toKebab(action), fields, settings);
  const send = ({ makers }: Given) =>
    calling(
      ...(makers.length > 0 ? makers : [[]]).flatMap((made) =>
        call(made, findMaker(made)?.name.replace(/Command$/, '') ?? GAP, findMaker(made)?.given?.field('0')),
      ),
    );
  if (maker !== steps.at(-1)) {
    const isMethod =
      steps.at(-2) === maker && !maker.name.endsWith('Command') && !localMethod.test(name) && name !== 'waitFor';
    if (!isMethod) {
      return DATA;
    }

    const first = given!.field('0');
    const action = name.startsWith('getSignedUrl') ? (textOf(first) ?? GAP) : name;
    return name === 'send' ? send(first) : calling(...call(steps, action, first));
  }

  if (name.startsWith('paginate') || /^(?:Managed)?Upload$|^createPresignedPost$/.test(name)) {
    const action = name.startsWith('paginate') ? name.slice('paginate'.length) : 'upload';
    return calling(...call(steps, action, given!.field('1')));
  }

  return name === 'getSignedUrl' ? send(given!.field('1')) : readMaker(name);
}

// What a call gives that sends nothing itself.
function readMaker(name: string): SdkReading {
  if (name.includes(GAP) || name.endsWith('Command')) {
    return REQUEST;
  }

  if (name === 'update' || name.endsWith('Credentials')) {
    return { gives: 'setting' };
  }

  return /^(?:[A-Z]|from$|aws-sdk\/)/.test(name) && !/Exception$|^Config$|^Endpoint$/.test(name) ? CLIENT : DATA;
}

function serviceOf(made: readonly SdkStep[]) {
  const own =
    /^@aws-sdk\/(?:client-|lib-)?(s3(?=-re|-pre)|[\w-]+)/.exec(made[0]?.name ?? '')?.[1] ??
    (made[0]?.name.split('/')[2] ?? made[1]?.name)?.toLowerCase();
  return own?.replaceAll(/-(?!runtime|data|identity$|agent)/g, '') ?? GAP;
}
