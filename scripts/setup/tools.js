// Installs all that `npm run test:all` needs beyond the project's own packages. Each step does nothing a second time.
import path from 'node:path';
import { installLocked } from './packages.js';
import { root } from './spawn.js';
import { installSystemPackages } from './system.js';

installSystemPackages({ chromium: 'chromium', zsh: 'zsh', make: 'make', tmux: 'tmux' });
for (const folder of ['channels', 'servers']) {
  installLocked(path.join(root, 'test/host', folder), ['--ignore-scripts'], process.env);
}

await import('./agents.js');
await import('./clouds.js');
await import('./runners.js');
