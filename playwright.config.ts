import { execSync } from 'node:child_process';
import { defineConfig } from '@playwright/test';

/** The headless shell comes first: it draws the same pages with less processor time. */
function chromiumPath(): string {
  try {
    return execSync(
      'command -v chromium-headless-shell || command -v chromium || command -v chromium-browser || command -v google-chrome',
    )
      .toString()
      .trim();
  } catch {
    throw new Error(
      'The browser tests need Chromium on PATH; install the package chromium',
    );
  }
}

export default defineConfig({
  testDir: 'e2e',
  workers: 2,
  // One that passes only the second time is reported as flaky.
  retries: process.env.CI ? 1 : 0,
  timeout: 300_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  forbidOnly: true,
  use: {
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    viewport: { width: 1280, height: 900 },
    launchOptions: {
      executablePath: chromiumPath(),
      // The browser reaches loopback and nothing else.
      args: [
        '--disable-quic',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ],
    },
  },
});
