import type { Ending, Request } from '../../approval/types.ts';
import { type AgentWords, agentWords } from '../../prompt/agent.ts';
import { approvedMessage, endingMessage } from '../../prompt/messages.ts';
import type { Warn } from '../types.ts';
import { findChat } from './ask.ts';
import type { Chat, Conversation, Subject } from './types.ts';

type Options = { isHeld: boolean; words: AgentWords; warn: Warn };

type Ended = Pick<Subject, 'call' | 'verdict' | 'conversation'> & { command: string };

/** Tells everybody who was asked, the requester and the agent how a request came out. */
export function announce(request: Request<Subject>, options: Options): void {
  const { subject, needs, ending } = request;
  const { conversation, about } = subject;
  const groupChats = needs.flatMap((need) => (need.kind === 'group' && findChat(need, needs, conversation)) || []);
  if (ending) {
    announceEnding({ ...subject, command: about.command }, ending, options, groupChats);
    return;
  }

  // Any other approval was given in sight of the requester.
  const chats = groupChats.length > 0 ? listChats(conversation, groupChats) : [];
  void tellAll(chats, (chat) => approvedMessage(about.command, request, chat), options.warn).then(() =>
    options.isHeld ? undefined : wakeToRepeat(request, options),
  );
}

/** Has the agent repeat a call that was approved while it was parked. */
export function wakeToRepeat(request: Request<Subject>, { words, warn }: Omit<Options, 'isHeld'>): void {
  const { subject } = request;
  const news = toNews(subject.conversation, words, (each) => each.approvedLater(subject));
  subject.conversation.chat
    ?.wake(news, () => request.state === 'approved')
    .catch((error: Error) => warn(`The agent could not be woken after an approval: ${error.message}`));
}

/** Says why a call did not run. A call that is held gets the same news as its result. */
export function announceEnding(ended: Ended, ending: Ending, options: Options, groupChats: Chat[] = []): void {
  const { command, conversation } = ended;
  const { isHeld, words, warn } = options;
  const news = toNews(conversation, words, (each) => each.endedLater(ended, ending));
  void tellAll(listChats(conversation, groupChats), (chat) => endingMessage(command, ending, chat), warn)
    .then(async () => {
      // A cancellation is somebody's wish for the agent to stop, so it must not start a turn.
      if (ending.outcome === 'cancelled') {
        conversation.remind(news);
      } else if (!isHeld) {
        await conversation.chat?.wake(news, () => true);
      }
    })
    .catch((error: Error) => warn(`The agent could not be told that a request ended: ${error.message}`));
}

// A host may show the person what the agent was told, so it is said in their language too.
function toNews({ chat }: Conversation, words: AgentWords, write: (words: AgentWords) => string): string {
  const languages = chat ? [agentWords(chat.words.language), words] : [words];
  return [...new Set(languages.map((each) => write(each)))].join('\n');
}

function listChats({ chat: own }: Conversation, others: Chat[]): Chat[] {
  return [...new Map([...others, ...(own ? [own] : [])].map((chat) => [chat.name, chat])).values()];
}

async function tellAll(chats: Chat[], toText: (chat: Chat) => string, warn: Warn): Promise<void> {
  const fail = (error: Error): void => warn(`A chat could not be told how a request came out: ${error.message}`);
  await Promise.all(chats.map(async (chat) => chat.tell(toText(chat))).map((telling) => telling.catch(fail)));
}
