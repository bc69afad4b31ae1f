import {
  Anything,
  Count,
  Described,
  DNS_LABEL,
  Flag,
  GuardrailsSchema,
  MapOf,
  OneOf,
  SiteSettingsSchema,
  Struct,
  Text,
  TextList,
  TextMap,
} from '@berth/manifests';
import { Type, type TProperties } from '@sinclair/typebox';

/** Settings of which any may be left out. */
export const Section = <Keys extends TProperties>(optional: Keys) =>
  Struct({ optional });

const Controller = (selected: string, description?: string) =>
  Struct({
    description,
    required: { mode: OneOf(['disabled', 'observe', 'active']) },
    optional: {
      selector: Text(
        `Only ${selected} that match this label selector are reconciled.`,
      ),
    },
  });

export const Token = (description: string) =>
  Text(description, { visibility: 'secret' });

/** The projects' settings read the amounts, and say what is wrong with one. */
const Quota = MapOf(Anything({ tsType: 'string | number' }));

const OperatorKindSchema = Struct({
  required: {
    crd: Text('Its name, `<plural>.<group>`.', {
      pattern: '^[a-z0-9-]+([.][a-z0-9-]+)+$',
    }),
  },
  optional: {
    version: Text('The default is the storage version.'),
    title: Text(),
    description: Text(),
    example: MapOf(Anything(), {
      description:
        'What the form starts with, such as `{ spec: { replicas: 1 } }`.',
    }),
    deployment: Text(
      "The operator's Deployment as `namespace/name`, for troubleshooting.",
      { pattern: '^[a-z0-9-]+/[a-z0-9.-]+$' },
    ),
  },
});

const inGit = {
  required: {
    repository: Text(
      'Its address on a host of `integrations`, such as `https://github.com/shop/deploy`.',
      { pattern: '^https?://[^@?#]+$' },
    ),
  },
  optional: {
    branch: Text('The branch that is synced. The default is `main`.'),
    folder: Text(
      'Berth changes no file outside it. It may hold `{namespace}` and `{project}`. The default is the root.',
    ),
    directWrites: Flag(
      'With `false`, the forms and their routes refuse to write straight to the cluster.',
    ),
  },
};

export const ClusterSchema = Section({
  kubeconfig: Text(
    "A kubeconfig file whose current context replaces the cluster's address and credential.",
  ),
  namespaces: Type.Array(Text(undefined, { pattern: DNS_LABEL.source }), {
    minItems: 1,
    description:
      'For a credential with rights in these namespaces only. The tab searches them for an entity that names none.',
  }),
  selfService: Flag(
    'Lets people create projects and Applications, as themselves.',
  ),
  history: Flag(
    'Records changes, health and warnings in the database. By default, only with `selfService`.',
  ),
  git: Type.Array(
    Struct({
      ...inGit,
      optional: {
        ...inGit.optional,
        namespaces: TextList(
          'By default all. A `*` stands for any part of a name, as in `*-prod`.',
        ),
      },
    }),
    {
      description:
        'Where the resources of namespaces are kept in Git. The first entry that matches counts.',
    },
  ),
  workloadsVisibleTo: OneOf(['authorized', 'everyone'], {
    description:
      'Who sees workloads on the tab once anything is switched on. The default is `authorized`.',
  }),
  identity: Section({
    userPrefix: Text(),
    groupPrefix: Text(),
    services: TextMap(
      'The cluster user that a service token acts as, by its subject.',
    ),
  }),
  lease: Section({ name: Text(), namespace: Text() }),
  controllers: Section({
    paas: Controller('resources'),
    applications: Controller(
      'resources',
      'Applications, SKIPJobs and Routings.',
    ),
    baseline: Controller(
      'namespaces',
      'The namespace baseline. By default it follows `applications`.',
    ),
    layeredConfig: Controller('Apps'),
  }),
  paas: Section({
    reservedNamespaces: TextList(
      'Namespaces that no Paas may have. A final `*` stands for any ending.',
    ),
    floorPercent: Count(
      'The part of a budget that its namespaces keep as floors, in equal shares. The default is 10.',
      { minimum: 0, maximum: 100 },
    ),
    keepFloors: Flag(
      'With `admission`, an object may take the floors of other namespaces. This keeps them, and refuses the object.',
    ),
  }),
  prometheus: Struct({
    description:
      "For plots and suggested requests. It must hold this cluster's metrics alone.",
    required: {
      url: Text('Such as `https://prometheus.example.com`.', {
        pattern: '^https?://[^@?#]+$',
      }),
    },
    optional: {
      token: Token('Sent as a bearer token.'),
      headers: MapOf(Token('Sent with each query.')),
    },
  }),
  layeredConfig: Section({
    sharedNamespaces: TextList(
      'Namespaces whose ConfigMaps and Secrets any App may use, and so any tenant read.',
    ),
    clusterValues: OneOf(['config', 'extraConfigs'], {
      description:
        'Where `<CLUSTER>-cluster-values` goes: `config`, at priority 50 and the default, or `extraConfigs`, at 1.',
    }),
    helm: Struct({
      required: {
        enabled: Flag(
          "Also installs, upgrades and uninstalls each App's chart.",
        ),
      },
      optional: {
        command: Text('Helm 4. The default is `helm` on `PATH`.'),
        clusterRole: Text(
          "What a chart may do in its App's namespace. The default is `admin`, or `edit` where Berth may not bind that.",
        ),
      },
    }),
  }),
  projects: Section({
    approvers: TextList(
      'The catalog groups whose members decide on requests. Without any, nobody can request a project.',
    ),
    git: Struct({
      ...inGit,
      description:
        'Where the projects and the PaasConfig are kept in Git. An approved request then always opens a pull request.',
    }),
    selfApproval: Flag('Lets approvers decide on their own requests.'),
    presets: Type.Array(Struct({ required: { name: Text(), quota: Quota } }), {
      description:
        'The quotas that the form offers, in place of small, medium and large.',
    }),
    autoApprove: Struct({
      description:
        "Approves at once while the owner's projects together stay within these.",
      required: { maxTotal: Quota },
      optional: {
        maxProjects: Count('The default is 5.', { minimum: 1 }),
      },
    }),
  }),
  admission: Struct({
    description:
      "The TLS listener for the cluster's admission webhooks. The files are read again when they change.",
    required: {
      bindAddress: Text('`host:port`, or `:port` for every address.'),
      certFile: Text(),
      keyFile: Text(),
    },
  }),
  argocd: Section({
    token: Token(
      "This cluster's own token for the generator, in place of the shared one.",
    ),
    runsOn: Text(
      'The cluster whose Argo CD syncs this one, if that is another.',
    ),
  }),
  operators: Section({
    globalCatalogNamespace: Text(
      'The namespace whose catalogs all others see. The default is `openshift-marketplace` if it exists, and else `olm`.',
    ),
    kinds: Type.Array(OperatorKindSchema, {
      description: 'CRDs to offer in the catalog, with or without OLM.',
    }),
  }),
  applications: Described(
    SiteSettingsSchema,
    'How Applications, SKIPJobs and Routings fit this cluster. Each key wins over what `skiperator-config` implies.',
  ),
  guardrails: Described(
    GuardrailsSchema,
    'Limits on Applications, SKIPJobs and Routings. A resource must meet every entry that applies to its namespace.',
  ),
});
