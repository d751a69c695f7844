import { EventEmitter } from 'node:events';
import type { GatewayClient } from 'openclaw/plugin-sdk/gateway-runtime';
import type { HostConfig } from '../types.ts';

/**
 * One gateway connection for all pending approvals, open only while there are some.
 * It must close: the host takes any other connected approvals client for a person who can answer.
 */
export class ApprovalsConnection {
  /** Emits the name of whoever resolved an approval, under that approval's id. */
  readonly resolutions = new EventEmitter();
  #client?: Promise<GatewayClient>;
  #users = 0;

  async use<Result>(config: HostConfig, work: (client: GatewayClient) => Promise<Result>): Promise<Result> {
    this.#users++;
    const connecting = (this.#client ??= this.#connect(config));
    try {
      return await work(await connecting);
    } finally {
      if (--this.#users === 0) {
        this.#client = undefined;
        void connecting.then(
          (client) => client.stop(),
          () => {},
        );
      }
    }
  }

  async #connect(config: HostConfig): Promise<GatewayClient> {
    const { createOperatorApprovalsGatewayClient } = await import('openclaw/plugin-sdk/gateway-runtime');
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    const client = await createOperatorApprovalsGatewayClient({
      config,
      clientDisplayName: 'cloud-hitl',
      onHelloOk: resolve,
      onConnectError: reject,
      onClose: () => reject(new Error('the connection closed')),
      onEvent: ({ event, payload }) => {
        if (event === 'plugin.approval.resolved') {
          const { id, resolvedBy } = payload as { id: string; resolvedBy?: string | null };
          this.resolutions.emit(id, resolvedBy ?? undefined);
        }
      },
    });
    client.start();
    try {
      await promise;
      return client;
    } catch (error) {
      client.stop();
      throw new Error(`The gateway could not be reached to ask for approval: ${(error as Error).message}`, {
        cause: error,
      });
    }
  }
}
