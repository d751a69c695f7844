/** One form for every spelling of a name: `DeleteInstance` and `delete-instance`. A REST path stays as it is. */
export function foldName(name: string): string {
  const pathStart = name.indexOf('/');
  return pathStart === -1
    ? name.toLowerCase().replaceAll('-', '')
    : foldName(name.slice(0, pathStart)) + name.slice(pathStart);
}

/** One form for a flag and the items of its list: `--InstanceId.1` and `instance-id`. */
export function foldFlag(name: string): string {
  return name.toLowerCase().replaceAll(/[-_]|\.\d+/g, '');
}

/** Whether a path has a `..` step, by which it could leave the folder or resource that a glob describes. */
export function climbs(text: string): boolean {
  return /(?:^|[\\/])(?:\.|%2e){2}(?:$|[\\/])/i.test(text);
}
