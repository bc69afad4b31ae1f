import { readFileSync } from 'node:fs';
import {
  freePorts,
  LOOPBACK,
  startLocalCluster,
  type LocalCluster,
  type OnExit,
} from '@berth/local-cluster';
import { crdManifests, readManifests } from '@berth/manifests';
import { ROOT, scratchFolder } from './harness';

/** The objects of a file in `deploy`. */
export const shipped = (file: string) =>
  readManifests(readFileSync(`${ROOT}/deploy/${file}`), file);

/** With Berth's CRDs and roles. */
export async function startCluster(
  onExit: OnExit,
  { objects = [], ...options }: Parameters<typeof startLocalCluster>[0] = {},
): Promise<LocalCluster> {
  const cluster = await startLocalCluster({
    ...options,
    objects: [...crdManifests(), ...shipped('rbac.yaml'), ...objects],
  });
  onExit(cluster.stop);
  return cluster;
}

/** The setting that serves the webhooks on `port`, with a certificate that the cluster trusts. */
export async function admissionFor(cluster: LocalCluster, onExit: OnExit) {
  const folder = scratchFolder();
  onExit(folder.remove);
  const [port] = await freePorts(1);
  const { cert, key } = await cluster.issueCertificate();
  const admission = {
    bindAddress: `${LOOPBACK}:${port}`,
    certFile: folder.write('crt', cert),
    keyFile: folder.write('key', key),
  };
  return { port, admission };
}
