import { refOf } from '@berth/kube';
import {
  convertsByWebhook,
  freePorts,
  install,
  LOOPBACK,
  onLoopback,
  type LocalCluster,
} from '@berth/local-cluster';
import { crdManifests } from '@berth/manifests';
import type { Home } from './Home';
import { inRepository, manifestsIn } from './repository';

/** The `admission` settings for this run, and the step that points the API server at them. */
export async function prepareWebhooks(cluster: LocalCluster, home: Home) {
  const [port] = await freePorts(1);
  const { cert, key } = await cluster.issueCertificate();
  const configurations = manifestsIn(inRepository('deploy/webhooks.yaml')).map(
    object => onLoopback(object, { port, ca: cluster.ca }),
  );
  // Those of the last run name a port that is gone, and would refuse every write.
  for (const object of configurations)
    await cluster.client.delete(refOf(object));
  // Changing a CRD ends the watches on its kind, so this goes before the portal starts any.
  await install(
    cluster.client,
    crdManifests()
      .filter(convertsByWebhook)
      .map(crd => onLoopback(crd, { port, ca: cluster.ca })),
  );
  return {
    settings: {
      bindAddress: `${LOOPBACK}:${port}`,
      certFile: home.write('webhook.crt', cert),
      keyFile: home.write('webhook.key', key),
    },
    register: () => install(cluster.client, configurations),
  };
}
