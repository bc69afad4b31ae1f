import type { KubeObject } from '@berth/kube';
import { LOOPBACK } from './loopback';

interface Webhook {
  clientConfig: { service: { path: string } };
}

interface WithWebhooks extends KubeObject {
  webhooks?: Webhook[];
  spec?: { conversion?: { webhook?: Webhook } };
}

/** Whether it is a CRD with a conversion webhook. */
export function convertsByWebhook(object: KubeObject): boolean {
  return (object as WithWebhooks).spec?.conversion?.webhook !== undefined;
}

/** A webhook configuration, or a CRD, that calls a port on loopback in place of its Service, which nothing here would serve. */
export function onLoopback(
  object: KubeObject,
  { port, ca }: { port: number; ca: string },
): KubeObject {
  const { webhooks, spec } = object as WithWebhooks;
  const redirected = (webhook: Webhook) => ({
    ...webhook,
    clientConfig: {
      url: `https://${LOOPBACK}:${port}${webhook.clientConfig.service.path}`,
      caBundle: Buffer.from(ca).toString('base64'),
    },
  });
  if (!spec?.conversion?.webhook)
    return { ...object, webhooks: webhooks?.map(redirected) } as KubeObject;
  const webhook = redirected(spec.conversion.webhook);
  return {
    ...object,
    spec: { ...spec, conversion: { ...spec.conversion, webhook } },
  };
}
