import type { RequestListener } from 'node:http';
import { LabelSelector, type Informer } from '@berth/kube';
import { discoveryOf, refuse, reply } from '../aggregatedApi';
import type { Pod } from './pod';
import { serveLogs } from './podLogs';
import { METRICS_VERSION, podMetrics } from './podMetrics';
import { scrapeOf } from './scrapeOf';

const LOGS = /^\/containerLogs\/([^/]+)\/([^/]+)\/([^/]+)$/;
const METRICS =
  /^\/apis\/metrics\.k8s\.io\/v1beta1(?:\/namespaces\/([^/]+))?\/pods(?:\/([^/]+))?$/;

const DISCOVERY = discoveryOf(METRICS_VERSION, 'PodMetrics', {
  pods: ['get', 'list'],
});

/** What the API server calls for logs and metrics. */
export function serveNode(pods: Informer<Pod>): RequestListener {
  return (request, response) => {
    const { pathname, searchParams: query } = new URL(
      request.url!,
      'https://localhost',
    );
    const logs = LOGS.exec(pathname);
    if (logs) {
      const [, namespace, name, container] = logs;
      return serveLogs(
        () => pods.get(name, namespace),
        container,
        query,
        response,
      );
    }
    if (pathname === '/metrics/cadvisor')
      return response
        .writeHead(200, { 'Content-Type': 'text/plain; version=0.0.4' })
        .end(scrapeOf(pods.list(), Date.now()));
    if (pathname === `/apis/${METRICS_VERSION}`)
      return reply(response, DISCOVERY);
    const [isMetrics, namespace, name] = METRICS.exec(pathname) ?? [];
    if (!isMetrics)
      return refuse(
        response,
        404,
        'The simulated node serves only logs and pod metrics',
      );

    const selector = LabelSelector.parse(query.get('labelSelector') ?? '');
    const items = pods
      .list({ namespace, selector })
      .filter(pod => pod.status?.containerStatuses?.[0]?.state?.running)
      .filter(pod => !name || pod.metadata.name === name)
      .map(podMetrics);
    if (query.get('watch') === 'true')
      return refuse(response, 405, 'Metrics cannot be watched');
    const list = { apiVersion: METRICS_VERSION, kind: 'PodMetricsList' };
    if (!name) return reply(response, { ...list, metadata: {}, items });
    return items.length > 0
      ? reply(response, items[0])
      : refuse(response, 404, `No metrics for pod ${namespace}/${name}`);
  };
}
