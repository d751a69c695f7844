// The format of grammars/file-programs.json. A test checks the file; the product imports only the type.
import * as v from 'valibot';

const names = v.pipe(v.string(), v.regex(/^\S+( \S+)*$/));

export const fileProgramsSchema = v.array(
  v.strictObject({
    programs: v.array(names),
    access: v.picklist(['none', 'read', 'write', 'copy', 'move', 'code']),
    depth: v.optional(v.picklist(['near', 'deep'])),
    deepWith: v.optional(names),
    /** Flags with which it prints only names or counts. */
    listsWith: v.optional(names),
    writesWith: v.optional(names),
    /** Flags whose value is a pattern for the names of the only files that are used. */
    onlyWith: v.optional(names),
    folderFlag: v.optional(v.string()),
    /** A pattern for the files that its script reads, with the name as its group. */
    opens: v.optional(v.string()),
    patternUnless: v.optional(names),
  }),
);

export type FileProgram = v.InferOutput<typeof fileProgramsSchema>[number];
