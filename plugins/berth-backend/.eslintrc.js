const DOMAINS = [
  'workloads',
  'projects',
  'applications',
  'charts',
  'operators',
  'delivery',
  'admin',
];

module.exports = require('../../scripts/lib/eslintConfig')(__dirname, {
  zones: [...DOMAINS, 'platform'].map(folder => ({
    target: `src/${folder}`,
    from: DOMAINS.filter(other => other !== folder).map(
      other => `src/${other}`,
    ),
    message:
      'A domain imports only platform, and platform imports no domain. Share facts through an interface in platform.',
  })),
});
