// Drives WebKitGTK, which Playwright cannot, by plain WebDriver on a virtual screen.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { findProgram, serve } from './harness.js';

function findDriver() {
  try {
    return findProgram('WebKitWebDriver');
  } catch {
    return null;
  }
}

// For a test's `skip` option: false where WebKitGTK is, and always in CI.
export const skipWithoutWebKit = !findDriver() && !process.env.CI && 'WebKitGTK is not installed';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

// Gives { open(url), close() }. A page has evaluate(action, argument) and screenshot(), which gives
// a PNG's bytes. There is one window, so opening a page ends the one before.
export async function launchWebKit() {
  const port = await freePort();
  const home = mkdtempSync(join(tmpdir(), 'spangle-webkit-'));
  const command = [findDriver(), `--port=${port}`, '--host=127.0.0.1'];
  const driver = spawn('xvfb-run', ['--auto-servernum', ...command], {
    detached: true,
    env: { ...process.env, HOME: home, TMPDIR: home, WAYLAND_DISPLAY: '' },
    stdio: 'ignore',
  });
  const ended = once(driver, 'exit');

  async function call(path, body, method = body ? 'POST' : 'GET') {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(90000),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }

  let session;
  async function close() {
    if (session) await call(session, undefined, 'DELETE').catch(() => {});
    if (driver.exitCode === null) process.kill(-driver.pid);
    await ended;
    rmSync(home, { recursive: true, force: true, maxRetries: 20 });
  }

  try {
    for (let tries = 0; !(await call('/status').catch(() => null)); tries++) {
      if (tries > 300 || driver.exitCode !== null) throw new Error('WebKit did not start');
      await sleep(100);
    }
    const capabilities = { alwaysMatch: { timeouts: { script: 60000 } } };
    session = `/session/${(await call('/session', { capabilities })).sessionId}`;
  } catch (error) {
    await close();
    throw error;
  }

  const page = {
    async evaluate(action, argument = null) {
      const script = `const [argument, done] = arguments;
        (async () => (${action})(argument))().then(
          (result) => done({ result }), (error) => done({ failure: error + '\\n' + error.stack }));`;
      const outcome = await call(`${session}/execute/async`, { script, args: [argument] });
      if (outcome.failure) throw new Error(outcome.failure);
      return outcome.result;
    },
    screenshot: async () => Buffer.from(await call(`${session}/screenshot`), 'base64'),
  };
  return { open: async (url) => (await call(`${session}/url`, { url }), page), close };
}

// One server and browser for the suite that calls this. Returns open(path), which gives a page.
export function useWebKit(served) {
  let server, browser;
  before(async () => {
    server = await serve(served);
    browser = await launchWebKit();
  });
  after(async () => {
    await browser?.close();
    server?.close();
  });
  return (path = '/blank.html') => browser.open(server.url + path);
}
