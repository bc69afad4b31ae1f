import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import type { LoggerService } from '@backstage/backend-plugin-api';
import { NotAllowedError } from '@backstage/errors';
import type { KubernetesRequestAuth } from '@backstage/plugin-kubernetes-common';
import type {
  ClusterDetails,
  KubernetesCredential,
} from '@backstage/plugin-kubernetes-node';
import {
  ControllerManager,
  KubeClient,
  LabelSelector,
  messageOf,
  type Brakes,
  type Live,
  type WatchCache,
} from '@berth/kube';
import { KubeConfig } from '@kubernetes/client-node';
import { LRUCache } from 'lru-cache';
import type { ClusterSettings } from '../config/settings';
import { remembered } from '../remembered';
import { providerOf, type AuthStrategies } from './auth/AuthStrategies';
import { kubeConfigOf } from './auth/kubeConfigOf';
import { Connection } from './Connection';

type ControllerName = keyof NonNullable<ClusterSettings['controllers']>;

/** Cloud tokens last a quarter of an hour or more, and a mounted one is replaced well before it expires. */
const CREDENTIAL_MS = 60_000;
/** Longer than any log that is being followed. */
const USER_IDLE_MS = 65 * 60_000;
const QUIET = { info() {}, warn() {} };

/** One cluster. Nothing is dialled until it is used. */
export class Cluster {
  readonly name: string;
  /** Whether each user reaches it with a token of their own. */
  readonly perUser: boolean;
  /** With Berth's own credential. */
  readonly own: Connection;
  readonly controllers: ControllerManager;
  /** Hears of each write that the portal has made as a user. */
  onUserWrite?: (written: Live, user: string) => void;
  private readonly byCredential = new LRUCache<string, Connection>({
    max: 1_000,
    ttl: USER_IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: connection => void connection.close(),
  });

  constructor(
    readonly details: ClusterDetails,
    readonly settings: ClusterSettings,
    private readonly strategies: AuthStrategies,
    parentLogger: LoggerService,
  ) {
    const { kubeconfig } = settings;
    const logger = parentLogger.child({ cluster: details.name });
    this.name = details.name;
    this.perUser = !strategies.isShared(details.authMetadata);
    if (kubeconfig && !existsSync(kubeconfig)) {
      throw new Error(
        `berth.clusters.${this.name}.kubeconfig: ${kubeconfig} does not exist; correct the path`,
      );
    }
    if (this.switchedOn && this.perUser && !kubeconfig) {
      throw new Error(
        `Cluster ${this.name} is reached with users' tokens, and what is switched on needs one of Berth's own; set berth.clusters.${this.name}.kubeconfig`,
      );
    }
    if (details.skipTLSVerify)
      logger.warn(`The certificate of cluster ${this.name} is not verified`);

    const kubeConfig = async () =>
      kubeConfigOf(details, await this.credential({}));
    this.own = new Connection(
      kubeconfig
        ? KubeClient.fromFile(kubeconfig)
        : KubeClient.create({ kubeConfig, reloadMs: CREDENTIAL_MS }),
      logger,
    );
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

  get client(): KubeClient {
    return this.own.client;
  }

  get cache(): WatchCache {
    return this.own.cache;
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

  /** What the cluster's auth provider makes of the tokens that a caller sent. */
  async credential(auth: KubernetesRequestAuth): Promise<KubernetesCredential> {
    const credential = await this.strategies
      .getCredential(this.details, auth)
      .catch(error => {
        throw this.perUser ? new NotAllowedError(messageOf(error)) : error;
      });
    if (
      credential.type === 'anonymous' &&
      providerOf(this.details.authMetadata) !== 'localKubectlProxy'
    ) {
      throw new NotAllowedError(
        `Cluster ${this.name}: its auth provider gave no credential`,
      );
    }
    return credential;
  }

  /** Berth's own, unless the cluster is reached with users' tokens. */
  async connection(auth: KubernetesRequestAuth): Promise<Connection> {
    return this.perUser
      ? this.connectionWith(await this.credential(auth))
      : this.own;
  }

  connectionWith(credential: KubernetesCredential): Connection {
    const key = hash('sha256', JSON.stringify(credential));
    const kubeConfig = () => kubeConfigOf(this.address(), credential);
    return remembered(
      this.byCredential,
      key,
      () => new Connection(KubeClient.create({ kubeConfig }), QUIET),
    );
  }

  async stop(): Promise<void> {
    this.byCredential.clear();
    await this.controllers.stop();
    await this.own.close();
  }

  /** A kubeconfig replaces the address for every credential. */
  private address(): ClusterDetails {
    if (!this.settings.kubeconfig) return this.details;
    const config = new KubeConfig();
    config.loadFromFile(this.settings.kubeconfig);
    const {
      server: url = '',
      caData,
      caFile,
      skipTLSVerify,
    } = config.getCurrentCluster() ?? {};
    return {
      name: this.name,
      url,
      caData,
      caFile,
      skipTLSVerify,
      authMetadata: {},
    };
  }
}
