module.exports = require('../../scripts/lib/eslintConfig')(__dirname, {
  forbid: [
    '@berth/*',
    'node:*',
    ...require('node:module').builtinModules.map(name => `/${name}`),
  ],
});
