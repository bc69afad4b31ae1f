import type {
  AuthService,
  BackstageCredentials,
  DiscoveryService,
} from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import { BerthClient, type PageLinks } from '@berth/plugin-berth-common';

/** The part of an action's context that says who runs it. */
interface Run {
  getInitiatorCredentials(): Promise<BackstageCredentials>;
  signal?: AbortSignal;
}

/** What an action needs of the portal that runs it. */
export class Portal {
  constructor(
    private readonly auth: AuthService,
    private readonly discovery: DiscoveryService,
    readonly links: PageLinks,
  ) {}

  /** A client that acts as the user who started the template, and the wanted cluster, or else the only one. */
  async open(run: Run, wanted?: string) {
    const berth = this.clientFor(run);
    return { berth, cluster: wanted?.trim() || (await onlyCluster(berth)) };
  }

  clientFor(run: Run): BerthClient {
    return new BerthClient({
      discovery: this.discovery,
      auth: async () =>
        this.auth.getPluginRequestToken({
          onBehalfOf: await run.getInitiatorCredentials(),
          targetPluginId: 'kubernetes',
        }),
      fetch: (url, init) =>
        fetch(url, {
          ...init,
          signal: AbortSignal.any(
            [init?.signal ?? [], run.signal ?? []].flat(),
          ),
        }),
      timeoutMs: 60_000,
    });
  }
}

async function onlyCluster(berth: BerthClient): Promise<string> {
  const { items } = await berth.call('listSelfServiceClusters', {});
  if (items.length === 1) return items[0].name;
  throw new InputError(
    items.length === 0
      ? 'No cluster offers self-service'
      : `cluster is required; use one of ${items.map(({ name }) => name).join(', ')}`,
  );
}
