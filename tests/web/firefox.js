// Stock Firefox: headless under Playwright, or on a virtual screen where a test needs WebGL.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { firefox as playwright } from 'playwright-core';
import { findProgram, serve } from './harness.js';

// They keep it off the network, and let WebGL run on a software driver.
const preferences = {
  'app.normandy.enabled': false,
  'browser.region.network.url': '',
  'datareporting.policy.dataSubmissionEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'webgl.force-enabled': true,
};

function findFirefox() {
  try {
    return findProgram('firefox-esr', 'firefox');
  } catch {
    return null;
  }
}

// For a test's `skip` option: false where Firefox is, and always in CI.
export const skipWithoutFirefox = !findFirefox() && !process.env.CI && 'Firefox is not installed';

// A Playwright browser, driven through WebDriver BiDi.
export function launchFirefox() {
  const options = { executablePath: findFirefox(), firefoxUserPrefs: preferences };
  return playwright.launch({ channel: 'moz-firefox', ...options });
}

// Calls the async function `action` in a page of the repository's server, and returns its result.
export async function runInFirefox(action) {
  let report;
  const reported = new Promise((resolve) => (report = resolve));
  const server = await serve({
    routes: {
      '/run.html': `<!doctype html><body style="margin:0"><script type="module">
        const outcome = await (${action})().then((result) => ({ result }), (error) => ({ error: error + error.stack }));
        fetch('/report', { method: 'POST', body: JSON.stringify(outcome) });</script>`,
      '/report': async (request, response) => (report(await json(request)), response.end()),
    },
  });
  const profile = mkdtempSync(join(tmpdir(), 'spangle-firefox-'));
  const lines = Object.entries(preferences).map(
    (pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`,
  );
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));

  // Headless Firefox has no WebGL, so it runs on a virtual screen, in a process group of its own.
  const command = [findFirefox(), '--no-remote', '--profile', profile, `${server.url}/run.html`];
  const firefox = spawn('xvfb-run', ['--auto-servernum', ...command], {
    detached: true,
    env: { ...process.env, HOME: profile, TMPDIR: profile, WAYLAND_DISPLAY: '' },
    stdio: 'ignore',
  });
  const ended = once(firefox, 'exit');
  const timer = setTimeout(report, 120000, { error: 'Firefox did not answer' });
  try {
    const { result, error } = await Promise.race([
      reported,
      ended.then(() => ({ error: 'Firefox quit' })),
    ]);
    if (error) throw new Error(error);
    return result;
  } finally {
    clearTimeout(timer);
    server.close();
    if (firefox.pid && firefox.exitCode === null) process.kill(-firefox.pid);
    await ended;
    rmSync(profile, { recursive: true, force: true, maxRetries: 20 });
  }
}
