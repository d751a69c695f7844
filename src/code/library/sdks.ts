import { GAP, isKnown } from '../gaps.ts';
import { record, recordGap } from '../run/deeds.ts';
import { mergeInto, ownFields, setMember } from '../run/members.ts';
import { run } from '../run/state.ts';
import type { SdkReading } from '../types.ts';
import { keysOf, step } from '../values/convert.ts';
import type { CallArguments, Outside, Value } from '../values/types.ts';
import { allValues, ANY_ARGUMENTS, argument, is, isUnknown, UNKNOWN } from '../values/value.ts';
import { listSteps } from './given.ts';
import { readSettings } from './process.ts';

/** Lets the SDK's reader say what a call does. */
export function callSdk(outside: Outside, given: CallArguments): Value {
  const { parent, name } = outside;
  if (parent?.gives === 'request' && parent.given && fillRequest(parent, name, given)) {
    return [parent];
  }
  const made: Outside = { ...step(outside, '()'), given };
  const { gives, calls = [] } = read(made);
  for (const call of calls) {
    readSettings().forEach((setting) =>
      record(
        { kind: 'sdk', call, ...setting },
        call.words.slice(1, 2).map(({ text }) => text),
      ),
    );
  }
  if (gives === 'setting') {
    run.settings.push(listSteps(made));
  }
  // A watch or a stream is given a client's method to call.
  run.library.escape(
    allValues(given).filter(
      (atom) =>
        is(atom, 'closure') || (is(atom, 'outside') && atom.gives === 'client' && !atom.given && atom.name !== '[]'),
    ),
  );
  return gives === 'data' ? UNKNOWN : [{ ...made, gives }];
}

/** Code that is not read may call a method that it is given, and any method of a client. */
export function escapeSdk(outside: Outside): void {
  if (outside.gives === 'request') {
    if (outside.given) {
      setMember([ownFields(outside)], UNKNOWN, UNKNOWN);
    }
  } else if (canCall(outside)) {
    recordGap('escaped');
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
  const { calls = [] } = read({ ...step(step(outside, GAP), '()'), given: ANY_ARGUMENTS });
  return outside.gives === 'client' && calls.length > 0;
}

function read(made: Outside): SdkReading {
  return made.sdk!.read(listSteps(made), run.settings);
}

/** Setters, as in `request.set_DiskId(id)`, fill the fields that a reader looks at. */
function fillRequest(request: Outside, name: string, given: CallArguments): boolean {
  const fields = [ownFields(request)];
  if (/^(?:add|put|set)_?\w*param$/i.test(name)) {
    // A parameter of unknown name replaces none of the request's own fields.
    keysOf(argument(given, 0))
      .filter(isKnown)
      .forEach((key) => setMember(fields, [key], argument(given, 1)));
  } else if (/^(?:from_?map|set_?\w*params)$/i.test(name)) {
    mergeInto(
      fields[0]!,
      argument(given, 0).filter((atom) => /map/i.test(name) || !isUnknown(atom)),
    );
  } else if (/^set(?:_|[A-Z])/.test(name)) {
    setMember(fields, [name.replace(/^set_?/, '')], argument(given, 0));
  } else {
    return false;
  }
  return true;
}
