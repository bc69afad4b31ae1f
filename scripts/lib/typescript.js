// Lets Node run this repository's TypeScript from any working directory.
const { enableCompileCache } = require('node:module');
const { join } = require('node:path');

enableCompileCache(join(__dirname, '../../.tools/compile-cache'));
require('@backstage/cli/config/nodeTransform.cjs');
