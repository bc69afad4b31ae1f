module.exports = require('../../scripts/lib/eslintConfig')(__dirname, {
  portable: true,
  forbid: [
    '@berth/*',
    '!@berth/manifests',
    'node:*',
    ...require('node:module').builtinModules.map(name => `/${name}`),
  ],
});
