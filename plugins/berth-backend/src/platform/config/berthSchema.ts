import {
  Anything,
  Count,
  DNS_LABEL,
  Flag,
  MapOf,
  OneOf,
  Struct,
  Text,
  TextList,
} from '@berth/manifests';
import { Type } from '@sinclair/typebox';
import { ClusterSchema, Section, Token } from './clusterSchema';

const Positive = (description: string) => Count(description, { minimum: 1 });

/** `berth:` in the app's config. After a change, run `yarn generate`. */
export const BerthSchema = Section({
  administrators: TextList(
    'The users and groups, as entity refs, who may see the Clusters page.',
  ),
  clusters: MapOf(ClusterSchema, {
    description:
      "Berth's settings for the clusters of `kubernetes`, by name. A cluster without any is read-only.",
  }),
  argocd: Section({
    token: Token(
      'The token that Argo CD sends. The default is `ARGOCD_GENERATOR_TOKEN`.',
    ),
    cluster: Text(
      'The cluster that is meant by a URL that names none. Needed only if several could be.',
    ),
    bindAddress: Text(
      'A listener for the generator alone, such as `:4355`. The default is `ARGOCD_PLUGIN_GENERATOR_BIND_ADDRESS`.',
    ),
  }),
  environments: Type.Array(
    Struct({
      required: {
        name: Text(undefined, { pattern: DNS_LABEL.source }),
        cluster: Text(),
      },
      optional: {
        namespace: Text(
          "The key in a project's `namespaces`. The default is the name.",
          {
            pattern: DNS_LABEL.source,
          },
        ),
      },
    }),
    {
      description: 'The stages that a release passes through, in their order.',
    },
  ),
  pullRequests: Section({
    pollSeconds: Positive(
      'How often a repository is asked about its open pull requests. The default is 15.',
    ),
  }),
  sharedAuthProviders: TextList(
    "Added auth strategies whose credential is Berth's own, not a user's, so that viewers may share its answers.",
  ),
  workloads: Section({
    timeoutMs: Count(
      'How long a reply waits for one cluster. The default is 3000.',
      { minimum: 100 },
    ),
    entityPermission: Flag(
      'Also asks the permission policy for `berth.workloads.read` on each entity.',
    ),
    customQueries: OneOf(['any', 'configured'], {
      description:
        'Which custom resources a query may name. The default is `any`.',
    }),
  }),
  limits: Section({
    logs: Positive('Logs that one user may have open. The default is 50.'),
    terminals: Positive(
      'Terminals and port forwards that one user may have open. The default is 20.',
    ),
    streams: Positive(
      'Live views, such as the tab, that one user may have open. The default is 100.',
    ),
    proxyCalls: Positive(
      'Calls of any sort that one user may have open through the proxy. The default is 200.',
    ),
    previews: Positive(
      'Previews and dry runs that one user may have under way. The default is 20.',
    ),
    writesPerMinute: Positive(
      'Changes that one user may ask for in a minute. The default is 600.',
    ),
    stalledSeconds: Count(
      'How long a reply may wait for a caller who reads none of it. The default is 30.',
      { minimum: 1, maximum: 86_400 },
    ),
  }),
  notifications: Section({
    enabled: Flag(
      "Whether owners are told of what is degraded. By default they are, if Backstage's notifications are installed.",
    ),
    afterSeconds: Positive(
      'How long something is degraded, or well again, before its owner is told. The default is 180.',
    ),
    useDatabase: Flag(
      'Keeps open incidents in the database, so that replicas and restarts do not repeat a notification. By default, only if a cluster has self-service.',
    ),
  }),
  history: Section({
    maxDays: Positive('How long an entry is kept. The default is 30.'),
    maxEntries: Positive(
      'How many entries of each type are kept for one object. The default is 200.',
    ),
  }),
  proxy: Section({
    unrestricted: Flag(
      "Lets the proxy write and read Secrets with Berth's own credential, on clusters with nothing switched on.",
    ),
  }),
  paths: Section({
    projects: Text(
      'Where the portal mounts the Projects page, for links in notifications, entities and templates. The default is `/projects`.',
    ),
    applications: Text(
      'Where it mounts the Applications page. The default is `/applications`.',
    ),
    layeredConfig: Text(
      'Where it mounts the Layered config page. The default is `/layered-config`.',
    ),
    operators: Text(
      'Where it mounts the Operators page. The default is `/operators`.',
    ),
    kubernetesTab: Text(
      "The path of Berth's tab below an entity's page. The default is `/kubernetes`.",
    ),
  }),
  catalog: Anything({
    description: 'The catalog module declares and reads this.',
  }),
});
