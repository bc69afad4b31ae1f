import config from '../../playwright.config';

export default {
  ...config,
  testDir: '.',
  testMatch: 'install.check.ts',
  timeout: 3_600_000,
};
