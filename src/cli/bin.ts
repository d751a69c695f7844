#!/usr/bin/env node
import { homedir } from 'node:os';
import path from 'node:path';
import { cacheDirectory } from '../settings/paths.ts';
import { requireCached } from './code-cache.ts';

requireCached(path.join(import.meta.dirname, 'main.cjs'), cacheDirectory(homedir()));
