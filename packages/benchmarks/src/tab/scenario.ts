import type { KubeObject } from '@berth/kube';
import { startLocalCluster } from '@berth/local-cluster';
import { KINDS } from '@berth/manifests';
import { binding } from '../objects';
import { shipped } from '../startCluster';

export const ID = 'backstage.io/kubernetes-id';

/** A cluster with Berth's roles, and the config entry that reaches it under them. */
export async function startCluster({
  objects = [],
}: { objects?: KubeObject[] } = {}) {
  const cluster = await startLocalCluster({
    standIns: false,
    objects: [
      ...shipped('rbac.yaml'),
      binding('viewers', 'view', { kind: 'Group' }),
      ...objects,
    ],
  });
  return { ...cluster, entry: await cluster.entryFor() };
}

export const podSpec = {
  containers: [
    {
      name: 'app',
      image: 'registry.example.com/app:1.0.0',
      resources: {
        requests: { cpu: '10m', memory: '32Mi' },
        limits: { cpu: '100m', memory: '64Mi' },
      },
    },
  ],
};

export const deploymentSpec = (labels: object, replicas: number) => ({
  replicas,
  selector: { matchLabels: labels },
  template: { metadata: { labels }, spec: podSpec },
});

/** A Deployment of three pods, and its Service. */
export function componentObjects(
  name: string,
  namespace: string,
): KubeObject[] {
  const labels = { [ID]: name };
  const metadata = { name, namespace, labels };
  const spec = { selector: labels, ports: [{ port: 80 }] };
  return [
    { ...KINDS.deployment, metadata, spec: deploymentSpec(labels, 3) },
    { ...KINDS.service, metadata, spec },
  ];
}
