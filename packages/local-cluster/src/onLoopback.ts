import type { KubeObject } from '@berth/kube';
import { LOOPBACK } from './loopback';

interface WebhookConfiguration extends KubeObject {
  webhooks?: { clientConfig: { service: { path: string } } }[];
}

/** A webhook configuration that calls a port on loopback in place of its Service, which nothing here would serve. */
export function onLoopback(
  configuration: WebhookConfiguration,
  { port, ca }: { port: number; ca: string },
): KubeObject {
  const webhooks = configuration.webhooks?.map(webhook => ({
    ...webhook,
    clientConfig: {
      url: `https://${LOOPBACK}:${port}${webhook.clientConfig.service.path}`,
      caBundle: Buffer.from(ca).toString('base64'),
    },
  }));
  return { ...configuration, webhooks } as KubeObject;
}
