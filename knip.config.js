const { globSync } = require('node:fs');

// Backstage has a package declare the libraries of the packages that it inlines, although it may not import them itself.
const librariesOfInlined = globSync('packages/*/package.json')
  .map(file => require(`./${file}`))
  .filter(({ backstage }) => backstage.inline)
  .flatMap(({ peerDependencies = {} }) => Object.keys(peerDependencies));

const startingAt = (...files) => ({
  entry: ['src/index.{ts,tsx}', ...files, 'src/**/*.test.{ts,tsx}'],
});

module.exports = {
  // ESLint reports these, and knows Backstage's rules for them.
  exclude: ['unlisted', 'unresolved', 'binaries'],
  // Their configs load only where the tools that they name are installed.
  eslint: false,
  playwright: false,
  ignoreFiles: ['**/.eslintrc.js'],
  ignoreDependencies: [
    ...librariesOfInlined,
    // Backstage loads these by name, or expects the app to provide them.
    '@backstage/cli-defaults',
    'app',
    // The last release needs it, and the upgrade test lends that this checkout's libraries.
    '@backstage/plugin-permission-backend-module-allow-all-policy',
    'react-router',
  ],
  workspaces: {
    '.': {
      entry: [
        'playwright.config.ts',
        'e2e/**/*.test.ts',
        'e2e/install/*.ts',
        'e2e/node/echo.js',
        'scripts/lib/*.js',
      ],
      ignore: ['e2e/install/portal/**'],
    },
    'plugins/*': startingAt('migrations/*.js', 'src/setupTests.ts'),
    // Only this repository imports these, so even an export of their index can be dead.
    'packages/*': { ...startingAt(), includeEntryExports: true },
    'packages/benchmarks': {
      entry: [
        'src/*/{index,backend}.ts',
        'src/neighbours/{viewer,vitals}.ts',
        'src/**/*.test.ts',
      ],
    },
    'packages/surface': startingAt('src/record.ts'),
    // The bundler shares Material UI between an app and its plugins.
    'packages/stock-portal': {
      entry: ['src/index.tsx'],
      ignoreDependencies: ['@material-ui/core'],
    },
    'packages/local-cluster': {
      ...startingAt('src/real-node/main.ts'),
      includeEntryExports: true,
    },
  },
};
