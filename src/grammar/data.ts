import aliyunData from '../../grammars/aliyun.json' with { type: 'json' };
import fileProgramsData from '../../grammars/file-programs.json' with { type: 'json' };
import openclawData from '../../grammars/openclaw.json' with { type: 'json' };
import ossutilData from '../../grammars/ossutil.json' with { type: 'json' };
import type { AliyunGrammar, FileProgram, Grammar } from './schema.ts';

// A test checks each file against its schema, so start-up does not pay for it.
export const aliyun = aliyunData as AliyunGrammar;
export const ossutil = ossutilData as Grammar;
export const filePrograms = fileProgramsData as FileProgram[];

/** CLIs that need no code of their own. To guard another, add its grammar here. */
export const plainGrammars = [openclawData as Grammar];

export const grammars: Grammar[] = [aliyun, ossutil, ...plainGrammars];
