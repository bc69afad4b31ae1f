const { createConfig } = require('@backstage/cli/config/eslint-factory');

// For code outside the packages, each of which has its own file.
module.exports = {
  root: true,
  ...createConfig(__dirname, {
    rules: { '@backstage/no-undeclared-imports': 'off' },
  }),
};
