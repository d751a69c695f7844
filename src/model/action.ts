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
  /** It runs in a sandbox, which sees a folder of this machine under another name. */
  mount?: Mount;
  /** It is typed into a shell that lives on. */
  interactive?: {
    /** What was typed there before. */
    history: string;
    /** The lines that this call adds, when the command began in an earlier one. */
    latest?: string;
    /** Cursor keys, completion or history may have made it something else. */
    isEdited?: boolean;
    /** The shell's history may hold a cloud call. */
    mayRecallCalls?: boolean;
  };
};

export type Mount = { folder: string; mountedAt: string };

export type FileAction = {
  kind: 'file';
  paths: string[];
  access: 'read' | 'write';
  /** All that the file will hold. */
  content?: string;
  /** Or else the changes to what it holds. */
  edits?: Edit[];
  cwd?: string;
};

export type Edit = { before: string; after: string };

/** A named tool, as `mcp__SERVER__TOOL`. */
export type ToolAction = { kind: 'tool'; name: string; input: unknown; cwd?: string };

/** Somebody whom a host vouches for, as `CHANNEL:SENDER_ID`. */
export type Person = `${string}:${string}`;
