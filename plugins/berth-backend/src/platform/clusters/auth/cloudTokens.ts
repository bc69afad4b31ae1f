import type { Config } from '@backstage/config';
import { awsTokens } from './aws';
import { azureTokens } from './azure';
import { googleTokens } from './google';

function onFirstUse<Args extends unknown[]>(
  load: () => (...args: Args) => Promise<string>,
) {
  let loaded: ReturnType<typeof load> | undefined;
  return async (...args: Args) => (loaded ??= load())(...args);
}

/** Each cloud's SDK takes long to load, and is loaded only when a cluster needs it. */
export function cloudTokens(config: Config) {
  return {
    aws: onFirstUse(() => awsTokens(config)),
    azure: onFirstUse(azureTokens),
    google: onFirstUse(() => googleTokens(config)),
  };
}
