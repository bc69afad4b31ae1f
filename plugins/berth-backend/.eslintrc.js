const FEATURES = [
  'workloads',
  'proxy',
  'paas',
  'projects',
  'argocd',
  'operating',
  'operators',
  'applications',
  'deploying',
  'layered-config',
];

module.exports = require('../../scripts/lib/eslintConfig')(__dirname, {
  zones: [...FEATURES, 'clusters', 'access', 'admission'].map(feature => ({
    target: `src/${feature}`,
    from: FEATURES.filter(other => other !== feature).map(
      other => `src/${other}`,
    ),
    message: 'Features share facts through the cache, not through imports.',
  })),
});
