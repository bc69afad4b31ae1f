import type { AuditorService } from '@backstage/backend-plugin-api';
import { kubernetesProxyPermission } from '@backstage/plugin-kubernetes-common';
import type { RequestHandler } from 'express';
import { audited } from '../../platform/http/audited';
import type { UserLimits } from '../../platform/http/UserLimits';
import type { Gates } from '../subjects';
import { allowanceOfCall } from './allowanceOfCall';
import { checkDryRun } from './checkDryRun';
import { describeCall } from './describeCall';
import { forward } from './forward';
import { ProxyPolicy } from './ProxyPolicy';
import { ownTokenIn, providerTokensIn } from './tokenHeaders';

export interface ProxyServices extends Gates {
  auditor: AuditorService;
  limits: UserLimits;
}

/** Passes any call of the Kubernetes API on to the cluster, as far as the policy allows. */
export function createProxy(
  policy: ProxyPolicy,
  { access, auditor, clusters, limits }: ProxyServices,
): RequestHandler {
  return async (request, response) => {
    limits.dropIfStalled(response);
    // The caller may have left while an earlier handler had the request.
    const closed = new Promise<void>(resolve =>
      response.destroyed ? resolve() : response.once('close', resolve),
    );
    const { method, path } = request;
    const clusterName = request.header('Backstage-Kubernetes-Cluster');
    const meta = { queryType: 'proxy', clusterName, method, path };
    await audited(
      auditor,
      { eventId: 'cluster-fetch', severityLevel: 'medium', request, meta },
      async () => {
        const caller = await access.admit(request, kubernetesProxyPermission);
        const cluster = await clusters.named(clusterName, caller.credentials);
        const token = ownTokenIn(request);
        const call = describeCall(method, path);
        policy.check(call, { borrowed: !token && policy.isBorrowed(cluster) });
        for (const allowance of [
          'proxyCalls' as const,
          allowanceOfCall(call, request),
        ])
          if (allowance)
            void closed.then(
              limits.take(allowance, caller.credentials, response),
            );
        await checkDryRun(call, request, response);
        const client = token
          ? cluster.connectionWith({ type: 'bearer token', token }).client
          : await caller.clientIn(cluster, providerTokensIn(request));
        await forward(client, request, response);
      },
    );
  };
}
