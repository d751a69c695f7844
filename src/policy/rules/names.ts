import { foldName } from '../../grammar/names.ts';

/** One form for every spelling of a service. `ossutil` has the commands of `oss`. */
export function foldService(service: string): string {
  const folded = foldName(service);
  return folded === 'ossutil' ? 'oss' : folded;
}

/** One form for a flag and the items of its list: `--InstanceId.1` and `instance-id`. */
export function foldFlag(name: string): string {
  return name.toLowerCase().replaceAll(/[-_]|\.\d+/g, '');
}

/** Whether a path has a `..` step, by which it could leave the folder or resource that a glob describes. */
export function climbs(text: string): boolean {
  return /(?:^|[\\/])(?:\.|%2e){2}(?:$|[\\/])/i.test(text);
}
