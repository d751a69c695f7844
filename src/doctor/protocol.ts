export type Check = {
  name: string;
  status: 'ok' | 'warn' | 'fail';
  detail: string;
  /** What to do about a warning or a failure. */
  fix?: string;
};

export type CallGateway = (method: string, parameters: object) => Promise<unknown>;

/** The gateway method that runs the checks where the gate runs, with its variables and resolved secrets. */
export const doctorMethod = 'cloud-hitl.doctor';

/** The hook blocks any tool call that has this parameter with this reply, which nothing but a live hook can give. */
export const probe = { parameter: 'cloudHitlProbe', reply: 'The cloud-hitl hook is live.' } as const;

/** A check that passes with what `work` says, and fails with what it throws. */
export async function attempt(name: string, fix: string, work: () => string | Promise<string>): Promise<Check> {
  try {
    return { name, status: 'ok', detail: await work() };
  } catch (error) {
    return { name, status: 'fail', detail: (error as Error).message, fix };
  }
}
