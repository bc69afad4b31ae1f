import type { RequestListener, ServerResponse } from 'node:http';
import { messageOf, type KubeClient } from '@berth/kube';
import { install } from './install';
import { LOOPBACK } from './loopback';

/** Has the API server pass one API version on to a port on loopback. */
export function registerApi(
  client: KubeClient,
  apiVersion: string,
  serviceName: string,
  port: number,
): Promise<void> {
  const [group, version] = apiVersion.split('/');
  const service = { name: serviceName, namespace: 'kube-system' };
  return install(client, [
    {
      apiVersion: 'v1',
      kind: 'Service',
      metadata: service,
      spec: { type: 'ExternalName', externalName: LOOPBACK },
    },
    {
      apiVersion: 'apiregistration.k8s.io/v1',
      kind: 'APIService',
      metadata: { name: `${version}.${group}` },
      spec: {
        group,
        version,
        groupPriorityMinimum: 100,
        versionPriority: 100,
        service: { ...service, port },
        // The API server would expect the Service's DNS name in the certificate.
        insecureSkipTLSVerify: true,
      },
    },
  ]);
}

/** Turns what `route` throws into a 400. */
export function answering(route: RequestListener): RequestListener {
  return (request, response) => {
    try {
      route(request, response);
    } catch (error) {
      refuse(response, 400, 'BadRequest', messageOf(error));
    }
  };
}

export function refuse(
  response: ServerResponse,
  code: number,
  reason: string,
  message: string,
): void {
  reply(response, code, {
    apiVersion: 'v1',
    kind: 'Status',
    status: 'Failure',
    code,
    reason,
    message,
  });
}

export function reply(
  response: ServerResponse,
  code: number,
  body: object,
): void {
  response
    .writeHead(code, { 'Content-Type': 'application/json' })
    .end(JSON.stringify(body));
}
