export interface Config {
  kubernetes?: {
    serviceLocatorMethod: {
      type: 'multiTenant';
    };
    clusterLocatorMethods: Array<{
      type: 'config';
      clusters: Array<{
        name: string;
        title?: string;
        url: string;
        authProvider?: string;
        /** @visibility secret */
        serviceAccountToken?: string;
        /** @deepVisibility secret */
        authMetadata?: { [key: string]: string };
        /** @visibility secret */
        caData?: string;
        caFile?: string;
        skipTLSVerify?: boolean;
        skipMetricsLookup?: boolean;
        dashboardUrl?: string;
        dashboardApp?: string;
        dashboardParameters?: { [key: string]: unknown };
      }>;
    }>;
    /** The kinds on the tab, by their plural. */
    objectTypes?: string[];
  };

  berth?: {
    /** Berth's settings for the clusters of `kubernetes`, by name. A cluster without any is read-only. */
    clusters?: {
      [name: string]: {
        /** A kubeconfig file whose current context replaces the cluster's address and credential. */
        kubeconfig?: string;
        /** Lets people create projects and Applications, as themselves. */
        selfService?: boolean;
        /** Who sees workloads on the tab once anything is switched on. The default is `authorized`. */
        workloadsVisibleTo?: 'authorized' | 'everyone';
        identity?: {
          userPrefix?: string;
          groupPrefix?: string;
        };
        lease?: {
          name?: string;
          namespace?: string;
        };
        controllers?: {
          paas?: {
            mode: 'disabled' | 'observe' | 'active';
            /** Only resources that match this label selector are reconciled. */
            selector?: string;
          };
          applications?: {
            mode: 'disabled' | 'observe' | 'active';
            /** Only resources that match this label selector are reconciled. */
            selector?: string;
          };
        };
        applications?: {
          /** The user and group that containers run as. */
          userId?: number;
          /** The node labels over which pods are spread. */
          topologyKeys?: string[];
        };
      };
    };
    argocd?: {
      /**
       * The token that Argo CD sends. The default is `ARGOCD_GENERATOR_TOKEN`.
       * @visibility secret
       */
      token?: string;
      /** The cluster whose Paases are listed. Needed only if several could be meant. */
      cluster?: string;
    };
  };
}
