import type { Config } from '@backstage/config';
import type { ClusterDetails } from '@backstage/plugin-kubernetes-node';

type Tokens = (cluster: ClusterDetails) => Promise<string>;

function onFirstUse<Args extends unknown[]>(
  load: () => Promise<(...args: Args) => Promise<string>>,
) {
  let loaded: ReturnType<typeof load> | undefined;
  return async (...args: Args) => (await (loaded ??= load()))(...args);
}

/** Each cloud's SDK takes long to load, and is loaded only when a cluster needs it. */
export function cloudTokens(config: Config): {
  aws: Tokens;
  azure: Tokens;
  google: () => Promise<string>;
} {
  return {
    aws: onFirstUse(async () => (await import('./aws')).awsTokens(config)),
    azure: onFirstUse(async () => (await import('./azure')).azureTokens()),
    google: onFirstUse(async () =>
      (await import('./google')).googleTokens(config),
    ),
  };
}
