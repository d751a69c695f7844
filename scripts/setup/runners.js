// Installs the real task runners that the readers of their files are compared with: node scripts/setup/runners.js
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { installTools, toolsFolder } from './install.js';

installTools('runners', ['make=4', 'go-task=3.51', 'just=1.48', 'mise=2026.4', 'pnpm=10', 'yarn=1']);

// Without this, Node would take yarn's files for ES modules, as this project's own are.
writeFileSync(path.join(toolsFolder, 'runners/package.json'), '{ "type": "commonjs" }\n');
