import http from 'node:http';

export interface LoadRequest {
  url: string;
  method?: string;
  headers?: Record<string, string>;
  body?: string;
}

export interface LoadResult {
  replies: number;
  perSecond: number;
  medianMs: number;
}

/** Keeps `concurrency` requests in flight for `seconds`. Any reply but a 200 fails the run. */
export async function load(
  next: (client: number) => LoadRequest,
  options: { concurrency: number; seconds: number },
): Promise<LoadResult> {
  const agent = new http.Agent({ keepAlive: true });
  const times: number[] = [];
  const startedAt = performance.now();
  const client = async (index: number) => {
    while (performance.now() - startedAt < options.seconds * 1000) {
      const sentAt = performance.now();
      await send(next(index), agent);
      times.push(performance.now() - sentAt);
    }
  };
  await Promise.all(
    Array.from({ length: options.concurrency }, (_, index) => client(index)),
  ).finally(() => agent.destroy());
  return {
    replies: times.length,
    perSecond: (1000 * times.length) / (performance.now() - startedAt),
    medianMs: median(times),
  };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

/** Rejects unless the reply is a 200. */
export function send(
  { url, method = 'POST', headers, body }: LoadRequest,
  agent: http.Agent,
): Promise<void> {
  return new Promise((resolve, reject) => {
    http
      .request(
        url,
        {
          method,
          agent,
          headers: { 'Content-Type': 'application/json', ...headers },
        },
        response => {
          if (response.statusCode !== 200)
            reject(new Error(`${url} answered ${response.statusCode}`));
          response.on('end', resolve).on('error', reject).resume();
        },
      )
      .on('error', reject)
      .end(body);
  });
}
