import type { Ending } from '../approval/types.ts';
import { toAgent } from '../prompt/agent.ts';
import { endingMessage } from '../prompt/messages.ts';
import type { Subject, Warn } from './types.ts';

type About = Omit<Subject, 'fingerprint'>;

/** Tells the person why a command did not run. `isHeld` says that the agent hears it as its tool call's result. */
export function announceEnding(about: About, ending: Ending, { isHeld, warn }: { isHeld: boolean; warn: Warn }): void {
  const { command, conversation } = about;
  const news = toAgent.endedLater(about, ending);
  const told = conversation.isAttended
    ? conversation.tell(endingMessage(command, ending, conversation))
    : Promise.resolve();
  void told
    .catch((error: Error) => warn(`The person could not be told that a request ended: ${error.message}`))
    .then(async () => {
      // A cancellation is somebody's wish for the agent to stop, so it must not start a turn.
      if (ending.outcome === 'cancelled') {
        conversation.remind(news);
      } else if (!isHeld && conversation.isAttended) {
        await conversation.wake(news, () => true);
      }
    })
    .catch((error: Error) => warn(`The agent could not be told that a request ended: ${error.message}`));
}
