import { existsSync } from 'node:fs';
import type { LoggerService } from '@backstage/backend-plugin-api';
import { ANNOTATION_KUBERNETES_AUTH_PROVIDER } from '@backstage/plugin-kubernetes-common';
import type { ClusterDetails } from '@backstage/plugin-kubernetes-node';
import {
  ControllerManager,
  KubeClient,
  LabelSelector,
  WatchCache,
  type Brakes,
} from '@berth/kube';
import type { ClusterSettings } from '../settings';
import { serviceAccountKubeConfig } from './serviceAccountKubeConfig';

type ControllerName = keyof NonNullable<ClusterSettings['controllers']>;

/** One cluster, reached with Berth's own credential. Nothing is dialled until it is used. */
export class Cluster {
  readonly name: string;
  readonly authProvider: string;
  readonly client: KubeClient;
  readonly cache: WatchCache;
  readonly controllers: ControllerManager;

  constructor(
    readonly details: ClusterDetails,
    readonly settings: ClusterSettings,
    parentLogger: LoggerService,
  ) {
    const { kubeconfig } = settings;
    const logger = parentLogger.child({ cluster: details.name });
    this.name = details.name;
    this.authProvider =
      details.authMetadata[ANNOTATION_KUBERNETES_AUTH_PROVIDER];
    if (this.authProvider !== 'serviceAccount') {
      throw new Error(
        `Cluster ${this.name}: authProvider is ${this.authProvider ?? 'missing'}; use serviceAccount`,
      );
    }
    if (kubeconfig && !existsSync(kubeconfig)) {
      throw new Error(
        `berth.clusters.${this.name}.kubeconfig: ${kubeconfig} does not exist; correct the path`,
      );
    }
    if (details.skipTLSVerify)
      logger.warn(`The certificate of cluster ${this.name} is not verified`);

    this.client = kubeconfig
      ? KubeClient.fromFile(kubeconfig)
      : KubeClient.create({
          kubeConfig: () => serviceAccountKubeConfig(details),
        });
    this.cache = new WatchCache({ client: this.client, logger });
    const lease = {
      name: 'berth',
      namespace: 'berth-system',
      ...settings.lease,
    };
    this.controllers = new ControllerManager({
      client: this.client,
      cache: this.cache,
      logger,
      lease,
    });
  }

  /** Whether the cluster opted in to anything beyond being read. */
  get switchedOn(): boolean {
    const { selfService, controllers = {} } = this.settings;
    return (
      Boolean(selfService) ||
      Object.values(controllers).some(({ mode }) => mode !== 'disabled')
    );
  }

  /** `undefined` if the controller is off. */
  brakesOf(controller: ControllerName): Brakes | undefined {
    const { mode = 'disabled', selector = '' } =
      this.settings.controllers?.[controller] ?? {};
    return mode === 'disabled'
      ? undefined
      : { mode, selector: LabelSelector.parse(selector) };
  }

  async stop(): Promise<void> {
    await this.controllers.stop();
    await this.cache.stop();
    this.client.close();
  }
}
