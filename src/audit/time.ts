// A wall-clock time is held as the instant at which a clock in UTC shows the same, so that `Date` can do its sums.

let last: { zone: string; format: Intl.DateTimeFormat } | undefined;

/** `2027-01-31 09:30:00`, in `zone` or else this machine's. */
export function formatTime(time: string | number, zone?: string): string {
  return new Date(toWallClock(new Date(time).getTime(), zone)).toISOString().slice(0, 19).replace('T', ' ');
}

export function toWallClock(instant: number, zone?: string): number {
  return instant + findOffset(instant, zone);
}

// The first guess at the offset can lie on the wrong side of a change of clocks.
export function fromWallClock(wallClock: number, zone?: string): number {
  return wallClock - findOffset(wallClock - findOffset(wallClock, zone), zone);
}

/** The zone of that name, or this machine's when there is no such zone. */
export function resolveZone(name?: string): string {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return [name, timeZone].find(isZone) ?? nameOwnOffset();
}

function isZone(timeZone: string | undefined): boolean {
  try {
    return timeZone !== undefined && Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

// A machine's zone has no name under such as `TZ=CST-8`.
function nameOwnOffset(): string {
  const offset = findOffset(Date.now(), undefined);
  return (offset < 0 ? '-' : '+') + new Date(Math.abs(offset)).toISOString().slice(11, 16);
}

function findOffset(instant: number, zone: string | undefined): number {
  if (zone === undefined) {
    return -new Date(instant).getTimezoneOffset() * 60_000;
  }

  if (last?.zone !== zone) {
    last = { zone, format: new Intl.DateTimeFormat('en', { timeZone: zone, timeZoneName: 'longOffset' }) };
  }

  const [, sign = '+', hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(last.format.format(instant)) ?? [];
  return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000;
}
