import { ServiceUnavailableError } from '@backstage/errors';
import { Recent } from '../../platform/caching/Recent';
import type { Cluster } from '../../platform/clusters';

const TIMEOUT_MS = 10_000;
const REUSE_MS = 10_000;

type Sample = [seconds: number, value: string];

export interface Series {
  metric: Record<string, string>;
  /** Of an instant query. */
  value: Sample;
  /** Of a range. */
  values: Sample[];
}

/** A cluster's Prometheus. Viewers share an answer, so check the caller's rights first. */
export class Prometheus {
  private readonly answers = new Recent<Series[]>(REUSE_MS);

  constructor(
    private readonly settings: NonNullable<Cluster['settings']['prometheus']>,
  ) {}

  query(
    query: string,
    range?: Record<'start' | 'end' | 'step', number>,
  ): Promise<Series[]> {
    const form = new URLSearchParams([
      ['query', query],
      ['timeout', `${TIMEOUT_MS}ms`],
      ...Object.entries(range ?? {}).map(([key, value]): [string, string] => [
        key,
        `${value}`,
      ]),
    ]);
    return this.answers.get(`${form}`, () =>
      this.post(range ? 'query_range' : 'query', form),
    );
  }

  /** An error quotes neither the address nor the reply, which may hold a credential. */
  private async post(path: string, body: URLSearchParams): Promise<Series[]> {
    const { url, token, headers } = this.settings;
    let cause = 'cannot be reached';
    try {
      const response = await fetch(
        `${url.replace(/\/+$/, '')}/api/v1/${path}`,
        {
          method: 'POST',
          headers: {
            ...headers,
            ...(token && { Authorization: `Bearer ${token}` }),
          },
          body,
          redirect: 'manual',
          signal: AbortSignal.timeout(TIMEOUT_MS),
        },
      );
      cause = response.ok
        ? 'gave a reply that is not its own'
        : `answered ${response.status}`;
      return [...(await response.json()).data.result];
    } catch (error) {
      if ((error as Error).name === 'TimeoutError')
        cause = `has not answered in ${TIMEOUT_MS / 1_000} s`;
      throw new ServiceUnavailableError(
        `Prometheus ${cause}; an administrator can check the cluster's prometheus setting`,
      );
    }
  }
}
