import type { Config } from '@backstage/config';
import { ScmIntegrations } from '@backstage/integration';
import { messageOf, TimeoutError } from '@berth/kube';
import { LRUCache } from 'lru-cache';
import { within } from '../../platform/caching/within';
import { shared } from '../../platform/remembered';
import type { Workers } from '../../platform/workers/Workers';
import {
  INDEX_REPOSITORY,
  type RepositoryIndex,
} from '../files/indexRepository';
import type { Forge } from '../forges/Forge';
import { ForgeError } from '../forges/ForgeApi';
import { forgeAt } from '../forges/forgeAt';

/** Less than a page waits for its reply. */
const INDEX_MS = 20_000;

/** The repositories that config names. No other is ever called. */
export class Repositories {
  private readonly forges: Map<string, Forge>;
  private readonly indexes = new LRUCache<string, Promise<RepositoryIndex>>({
    max: 20,
    ttl: 3_600_000,
  });

  constructor(
    urls: string[],
    config: Config,
    private readonly workers: Workers,
  ) {
    const integrations = ScmIntegrations.fromConfig(config);
    this.forges = new Map(urls.map(url => [url, forgeAt(url, integrations)]));
  }

  forgeOf(url: string): Forge {
    const forge = this.forges.get(url);
    if (!forge) throw new ForgeError(`The config no longer names ${url}`);
    return forge;
  }

  /** One download for each commit, whatever its size and whoever asks. */
  indexOf(url: string, commit: string): Promise<RepositoryIndex> {
    const index = shared(this.indexes, `${url} ${commit}`, async () =>
      JSON.parse(
        await this.workers.run(
          INDEX_REPOSITORY,
          await this.forgeOf(url).archive(commit),
          { tenant: url },
        ),
      ),
    );
    return within(INDEX_MS, 'The repository', index).catch(error => {
      if (error instanceof ForgeError) throw error;
      throw new ForgeError(
        error instanceof TimeoutError
          ? `Berth is still reading ${url}; try again in a moment`
          : `${url} cannot be read: ${messageOf(error)}`,
      );
    });
  }
}
