import { GAP, isKnown } from '../gaps.ts';
import { record, recordObstacle } from '../run/deeds.ts';
import { ownFields } from '../run/members.ts';
import { run } from '../run/state.ts';
import { mergeInto, setMember } from '../run/store.ts';
import type { SdkReading } from '../types.ts';
import { allValues, ANY_ARGUMENTS, argument, first } from '../values/arguments.ts';
import { keysOf, stepInto } from '../values/convert.ts';
import type { CallArguments, Outside, Value } from '../values/types.ts';
import { is, isUnknown, UNKNOWN } from '../values/value.ts';
import { listSteps } from './given.ts';
import { listSurroundings } from './process.ts';

/** Lets the SDK's reader say what a call does. */
export function callSdk(outside: Outside, given: CallArguments): Value {
  const { parent, name } = outside;
  if (parent?.gives === 'request' && parent.given && fillRequest(parent, name, given)) {
    return [parent];
  }
  const made: Outside = { ...stepInto(outside, '()'), given };
  const { gives, calls = [] } = read(made);
  for (const call of calls) {
    const action = call.words.slice(1, 2).map(({ text }) => text);
    listSurroundings().forEach((surroundings) => record({ kind: 'sdk', call, ...surroundings }, action));
  }
  if (gives === 'setting') {
    run.sdkSettings.push(listSteps(made));
  }
  // A watch or a stream is given a client's method to call.
  run.library.handOver(
    allValues(given).filter(
      (atom) =>
        is(atom, 'closure') || (is(atom, 'outside') && atom.gives === 'client' && !atom.given && atom.name !== '[]'),
    ),
  );
  return gives === 'data' ? UNKNOWN : [{ ...made, gives }];
}

/** Code that is not read may call a method that it is given, and any method of a client. */
export function handOverSdk(outside: Outside): void {
  if (outside.gives === 'request') {
    if (outside.given) {
      setMember([ownFields(outside)], UNKNOWN, UNKNOWN);
    }
  } else if (canCall(outside)) {
    recordObstacle('escaped');
  }
}

function canCall(outside: Outside): boolean {
  if (outside.depth === 1) {
    return true;
  }
  if (!outside.given && outside.name !== '[]') {
    return callSdk(outside, ANY_ARGUMENTS).some((atom) => is(atom, 'outside') && atom.gives === 'client');
  }
  // An item may be plain data, and a client may only run models.
  const { calls = [] } = read({ ...stepInto(stepInto(outside, GAP), '()'), given: ANY_ARGUMENTS });
  return outside.gives === 'client' && calls.length > 0;
}

function read(made: Outside): SdkReading {
  return made.sdk!.read(listSteps(made), run.sdkSettings);
}

/** Setters, as in `request.set_DiskId(id)`, fill the fields that a reader looks at. */
function fillRequest(request: Outside, name: string, given: CallArguments): boolean {
  const fields = [ownFields(request)];
  if (/^(?:add|put|set)_?\w*param$/i.test(name)) {
    // A parameter of unknown name replaces none of the request's own fields.
    keysOf(first(given))
      .filter(isKnown)
      .forEach((key) => setMember(fields, [key], argument(given, 1)));
  } else if (/^(?:from_?map|set_?\w*params)$/i.test(name)) {
    mergeInto(
      fields[0]!,
      first(given).filter((atom) => /map/i.test(name) || !isUnknown(atom)),
    );
  } else if (/^set(?:_|[A-Z])/.test(name)) {
    setMember(fields, [name.replace(/^set_?/, '')], first(given));
  } else {
    return false;
  }
  return true;
}
