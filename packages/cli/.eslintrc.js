const config = require('../../scripts/lib/eslintConfig')(__dirname);

// Every library is bundled, so none is a dependency of the packed command.
config.rules['@backstage/no-undeclared-imports'] = 'off';

module.exports = config;
