import {
  Anything,
  Flag,
  MapOf,
  OneOf,
  Struct,
  Text,
  TextList,
  TextMap,
} from '@berth/manifests';
import { Type } from '@sinclair/typebox';
import { Section } from './clusterSchema';

const Secret = Text(undefined, { visibility: 'secret' });
const FrontendSwitch = Section({
  enabled: Flag(undefined, { visibility: 'frontend' }),
});

const CustomResources = Type.Array(
  Struct({ required: { group: Text(), apiVersion: Text(), plural: Text() } }),
);

const ConfiguredCluster = Struct({
  required: { name: Text(), url: Text() },
  optional: {
    title: Text(),
    authProvider: Text(),
    serviceAccountToken: Secret,
    assumeRole: Text(),
    externalId: Secret,
    oidcTokenProvider: Text(),
    authMetadata: MapOf(Text(), { deepVisibility: 'secret' }),
    caData: Secret,
    caFile: Text(),
    skipTLSVerify: Flag(),
    skipMetricsLookup: Flag(),
    customResources: CustomResources,
    dashboardUrl: Text(),
    dashboardApp: Text(),
    dashboardParameters: MapOf(Anything()),
  },
});

const Locator = Struct({
  required: { type: OneOf(['config', 'catalog', 'gke', 'localKubectlProxy']) },
  optional: {
    clusters: Type.Array(ConfiguredCluster),
    dangerouslyAllowClusterUrls: TextList(),
    dangerouslyAllowSkipTLSVerify: Flag(),
    projectId: Text(),
    region: Text(),
    authProvider: Text(),
    skipTLSVerify: Flag(),
    skipMetricsLookup: Flag(),
    endpointType: OneOf(['public', 'dns']),
    matchingResourceLabels: Type.Array(
      Struct({ required: { key: Text(), value: Text() } }),
    ),
    exposeDashboard: Flag(),
  },
});

const MiddlewareCache = Section({
  maxSize: Type.Number(),
  ttl: Section({ milliseconds: Type.Number() }),
});

/**
 * `kubernetes:`, for `config.d.ts` alone. The stock plugin and modules keep keys of their own
 * there, and it takes text for a flag, so each key is checked where it is read.
 */
export const KubernetesSchema = Struct({
  required: {
    // Backstage merges this with the stock plugin's schema where that is installed, and Ajv warns of a union here.
    serviceLocatorMethod: Anything({
      description:
        '`{ type: multiTenant }`, `singleTenant` or `catalogRelation`. A bare name is the older form. Berth checks it at start.',
    }),
    clusterLocatorMethods: Type.Array(Type.Union([Text(), Locator])),
  },
  optional: {
    clusters: Type.Array(ConfiguredCluster, {
      description: "The older place of the `config` locator's clusters.",
    }),
    clusterLocatorContinueOnError: Flag(
      "`false` fails a request when a locator fails. Otherwise the other locators' clusters are served.",
    ),
    objectTypes: TextList('The kinds on the tab, by their plural.'),
    apiVersionOverrides: TextMap(),
    customResources: CustomResources,
    googleServiceAccountCredentials: Secret,
    proxy: Struct({
      description: 'Accepted, and without effect.',
      optional: { middlewareCache: MiddlewareCache },
    }),
    podExecTerminal: FrontendSwitch,
    frontend: Section({ podDelete: FrontendSwitch }),
  },
});
