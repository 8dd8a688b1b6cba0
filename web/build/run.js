// Runs one of the build's programs. A failure ends the build.
import { execFileSync } from 'node:child_process';

export function run(program, ...args) {
  try {
    return execFileSync(program, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  } catch (error) {
    const missing = `${program} is not installed. Run ./dev build, or see docs/contributing.md.`;
    console.error(error.code === 'ENOENT' ? missing : error.stdout);
    process.exit(1);
  }
}
