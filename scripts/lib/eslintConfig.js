const createPackageConfig = require('@backstage/cli/config/eslint-factory');

/**
 * Backstage's rules for the package in `dir`, and Berth's boundaries.
 * `zones` names folders that may not import from others.
 */
module.exports = function eslintConfig(
  dir,
  {
    forbid = [],
    zones = [],
    mayRunLocalCluster = false,
    portable = false,
  } = {},
) {
  const config = createPackageConfig(dir, {
    restrictedImports: [
      {
        name: 'node:stream',
        importNames: ['pipeline'],
        message:
          'It throws if the receiver has closed. That of node:stream/promises rejects.',
      },
    ],
    restrictedImportPatterns: [
      ...forbid,
      ...(mayRunLocalCluster ? [] : ['@berth/local-cluster']),
    ],
    rules: {
      // TypeBox's builders are capitalised functions.
      'new-cap': ['error', { capIsNew: false }],
      '@typescript-eslint/no-explicit-any': 'error',
      'jest/expect-expect': [
        'error',
        { assertFunctionNames: ['expect*', 'fc.assert', '**.expect'] },
      ],
      ...(zones.length > 0 && {
        'import/no-restricted-paths': ['error', { basePath: dir, zones }],
      }),
    },
    ignorePatterns: ['!.eslintrc.js'],
    overrides: [
      {
        files: ['.eslintrc.js'],
        rules: { '@backstage/no-relative-monorepo-imports': 'off' },
      },
      {
        // The rule takes a method for code outside a test.
        files: ['**/__testUtils__/**'],
        rules: { 'jest/no-standalone-expect': 'off' },
      },
    ],
    testRules: { '@typescript-eslint/no-unused-vars': 'error' },
    settings: {
      'import/resolver': { node: { extensions: ['.ts', '.tsx', '.js'] } },
    },
  });
  if (portable) {
    const rule = {
      selector:
        'ImportExpression, Identifier[name=/^(require|process|Buffer)$/]',
      message: 'This package also runs in the browser.',
    };
    config.overrides.push({
      files: ['src/**'],
      excludedFiles: ['*.test.ts'],
      rules: { 'no-restricted-syntax': ['error', rule] },
    });
  }
  return { root: true, ...config };
};
