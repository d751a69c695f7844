export type Variables = Readonly<Record<string, string | undefined>>;

/** What a tool call wants. A host turns its own tools into these, and nothing after it knows the host. */
export type Action = ShellAction | FileAction | ToolAction;

export type ShellAction = {
  kind: 'shell';
  command: string;
  /** Absent when the folder is unknown. */
  cwd?: string;
  /** Variables that are set for this command alone. */
  env?: Readonly<Record<string, string>>;
  /** It runs on another machine, whose files and profiles cannot be read. */
  elsewhere?: boolean;
  /** It is typed into a shell that lives on. `history` is what was typed there before. */
  interactive?: { history: string };
};

export type FileAction = {
  kind: 'file';
  paths: string[];
  access: 'read' | 'write';
  /** The text that is written: all of the file, or what an edit adds to it. */
  content?: string;
  cwd?: string;
};

/** A named tool, as `mcp__SERVER__TOOL`. */
export type ToolAction = { kind: 'tool'; name: string; input: unknown; cwd?: string };

/** Somebody whom a host vouches for, as `CHANNEL:SENDER_ID`. */
export type Person = `${string}:${string}`;
