// Lets Node run this repository's TypeScript from any working directory.
require('@backstage/cli/config/nodeTransform.cjs');
