import type { NotificationSendOptions } from '@backstage/plugin-notifications-node';
import { keyOf } from '@berth/kube';
import type { Incident, Listener } from './Ledger';

/** The database's limit is 255. */
const MAX_TITLE = 200;

/** Causes may quote what a tenant or a container wrote, so they stay on the page. */
export function noticeOf(
  { id, cluster, object, noun, news, openedAt = 0 }: Incident,
  { problem, link }: Listener,
): NotificationSendOptions['payload'] {
  const isDegraded = news === 'degraded';
  const thing = asText(`${noun} ${keyOf(object)}`).slice(0, MAX_TITLE);
  return {
    title: `${thing} ${isDegraded ? 'is degraded' : 'has recovered'}`,
    description: asText(
      `${isDegraded ? problem : 'It is no longer degraded'}, on the cluster ${cluster}.`,
    ),
    link,
    severity: isDegraded ? 'high' : 'normal',
    topic: 'Health',
    scope: `berth-health-${id}-${openedAt}-${news}`,
  };
}

/**
 * Processors read a notification as Markdown, HTML or Slack's markup, and the inbox as text, so no
 * escape suits all. This drops what any of them acts on. A word joiner keeps a name from becoming a link.
 */
function asText(text: string): string {
  return text
    .replace(/[^\p{L}\p{N},./'-]+/gu, ' ')
    .replace(/\.(?=\S)/g, '.\u2060')
    .replace(/^[^\p{L}]+/u, '');
}
