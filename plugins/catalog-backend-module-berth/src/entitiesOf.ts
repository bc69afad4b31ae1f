import { createHash } from 'node:crypto';
import {
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  DEFAULT_NAMESPACE,
  parseEntityRef,
  stringifyEntityRef,
  type ComponentEntity,
  type Entity,
  type EntityLink,
  type SystemEntity,
} from '@backstage/catalog-model';
import type {
  ClusterInventory,
  HealthItem,
  PageLinks,
} from '@berth/plugin-berth-common';

export const ID_ANNOTATION = 'backstage.io/kubernetes-id';
const NAMESPACE_ANNOTATION = 'backstage.io/kubernetes-namespace';
const SUBJECT_ANNOTATION = 'berth.dev/subject';
const PROJECT_ANNOTATION = 'berth.dev/project';
const MAX_NAME_LENGTH = 63;
const NO_OWNER = 'group:default/unknown';

type Application = ClusterInventory['applications'][number];
type OtherApp = NonNullable<ClusterInventory['otherApps']>[number];
type Address = Pick<Application, 'name' | 'namespace'>;
type OnClusters<T> = (T & { cluster: string })[];

/** What is known of one cluster. */
export interface Reading extends ClusterInventory {
  /** What has an address outside the cluster. */
  served: Pick<HealthItem, 'object' | 'addresses'>[];
}

export interface Sources {
  /** By cluster. */
  inventories: Map<string, Reading>;
  /** The catalog's Components that have a `kubernetes-id`. */
  registered: Entity[];
  links: PageLinks;
}

/** A System for each project, and a Component for each Helm app, operator app, and Application that the catalog does not describe already. */
export function entitiesOf({
  inventories,
  registered,
  links,
}: Sources): Entity[] {
  const across = <T>(
    pick: (inventory: Reading) => T[],
    keyOf: (item: T) => string,
  ) =>
    Map.groupBy(
      [...inventories].flatMap(([cluster, inventory]) =>
        pick(inventory).map(item => ({ ...item, cluster })),
      ),
      keyOf,
    );
  const projects = across(
    ({ projects: all }) => all,
    ({ name }) => name,
  );
  const apps = acrossEnvironments(
    across(({ applications }) => applications, componentRef),
    ({ name }) => name,
  );
  const others = acrossEnvironments(
    across(({ otherApps = [] }) => otherApps, identityOf),
    ({ crd, name }) => `${crd}/${name}`,
  );
  const namesakes = Map.groupBy(
    others,
    ([app]) => `${app.namespace}/${plainNameOf(app)}`,
  );
  const served = across(
    ({ served: all }) => all,
    ({ object }) => placeOf(object),
  );
  const addressesOf = (copies: Address[], kind: string) =>
    copies
      .flatMap(app => served.get(placeOf({ ...app, kind })) ?? [])
      .flatMap(({ addresses }) => addresses);

  const byId = Map.groupBy(
    registered,
    ({ metadata }) => metadata.annotations?.[ID_ANNOTATION] ?? '',
  );
  const describerOf = (copies: Application[]) =>
    byId
      .get(copies[0].name)
      ?.find(entity => copies.some(app => describes(entity, app)));
  const refs = new Map(
    apps.flatMap(copies => {
      const entity = describerOf(copies);
      const ref = entity ? stringifyEntityRef(entity) : componentRef(copies[0]);
      return copies.map(app => [componentRef(app), ref] as const);
    }),
  );
  const refOf = (app: Address) =>
    refs.get(componentRef(app)) ?? componentRef(app);
  return [
    ...[...projects.values()].map(copies => systemOf(copies, links)),
    ...apps
      .filter(copies => !describerOf(copies))
      .map(copies =>
        applicationOf(copies, {
          refOf,
          links,
          addresses: addressesOf(copies, 'Application'),
        }),
      ),
    ...[...namesakes.values()].flatMap(alike =>
      alike.map(copies =>
        otherAppOf(copies, {
          name: entityNameOf(copies[0], alike.length > 1),
          links,
          addresses: addressesOf(copies, copies[0].kind),
        }),
      ),
    ),
  ];
}

/**
 * Joins the places of what is one application in several environments. The oldest comes first
 * and names the entity, so that a promotion does not change its reference.
 */
function acrossEnvironments<T extends Application | OtherApp>(
  byPlace: Map<string, OnClusters<T>>,
  nameOf: (app: T) => string,
): OnClusters<T>[] {
  const joined = Map.groupBy(byPlace, ([place, copies]) => {
    const staged = copies.find(({ environment }) => environment);
    return staged ? `${staged.project} ${nameOf(staged)}` : place;
  });
  const ageOf = ({ createdAt, namespace }: T) => `${createdAt} ${namespace}`;
  return [...joined.values()].map(places => {
    const copies = places.flatMap(([, each]) => each);
    return places.length > 1
      ? copies.sort((a, b) => (ageOf(a) < ageOf(b) ? -1 : 1))
      : copies;
  });
}

/** An id alone is not enough, or one team's `api` would hide another's. */
function describes(entity: Entity, { namespace, owner }: Application): boolean {
  const { annotations = {}, namespace: defaultNamespace } = entity.metadata;
  if (annotations[NAMESPACE_ANNOTATION])
    return annotations[NAMESPACE_ANNOTATION].split(/[\s,]+/).includes(
      namespace,
    );
  try {
    const ref = parseEntityRef(`${entity.spec?.owner}`, {
      defaultKind: 'group',
      defaultNamespace,
    });
    return stringifyEntityRef(ref) === owner;
  } catch {
    return false;
  }
}

function systemOf(
  copies: OnClusters<ClusterInventory['projects'][number]>,
  links: PageLinks,
): SystemEntity {
  const [{ name }] = copies;
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'System',
    metadata: {
      name,
      namespace: DEFAULT_NAMESPACE,
      annotations: locatedAt(name),
      links: copies.map(({ cluster }) => ({
        title: `Project on ${cluster}`,
        url: links.project(cluster, name),
      })),
    },
    spec: { owner: ownerAmong(copies) },
  };
}

function applicationOf(
  copies: OnClusters<Application>,
  {
    refOf,
    links,
    addresses,
  }: { refOf: (app: Address) => string; links: PageLinks; addresses: string[] },
): ComponentEntity {
  const [{ name, namespace, labelSelector: own }] = copies;
  const namespaces = namespacesOf(copies);
  const labelSelector =
    namespaces === namespace
      ? own
      : own.replace(/=[^=]*$/, ` in (${namespaces})`);
  const component = componentOf(copies, {
    name,
    type: 'service',
    annotations: { 'backstage.io/kubernetes-label-selector': labelSelector },
    addresses: [...copies.flatMap(({ urls }) => urls), ...addresses],
    noun: 'Application',
    pageOf: copy => links.application(copy.cluster, copy.namespace, name),
  });
  component.spec.dependsOn = unique(
    copies.flatMap(({ calls }) => calls.map(refOf)),
  ).filter(ref => ref !== componentRef(copies[0]));
  return component;
}

function otherAppOf(
  copies: OnClusters<OtherApp>,
  {
    name: entityName,
    links,
    addresses,
  }: { name: string; links: PageLinks; addresses: string[] },
): ComponentEntity {
  const [{ type, apiVersion, kind, name, crd }] = copies;
  const isHelm = type === 'HelmApp';
  return componentOf(copies, {
    name: entityName,
    type: isHelm ? 'helm-app' : 'operator-app',
    annotations: {
      [SUBJECT_ANNOTATION]: `${apiVersion}/${kind}/${namespacesOf(copies)}/${name}`,
    },
    addresses,
    noun: isHelm ? 'Helm app' : kind,
    pageOf: ({ cluster, namespace }) =>
      isHelm
        ? links.helmApp(cluster, namespace, name)
        : links.operatorApp(cluster, namespace, name, crd),
  });
}

/** The Component lives in the app's namespace, so two teams' apps of one name stay apart. */
function componentOf(
  copies: OnClusters<Application | OtherApp>,
  own: {
    name: string;
    type: string;
    annotations: Record<string, string>;
    addresses: string[];
    noun: string;
    pageOf(copy: { cluster: string; namespace: string }): string;
  },
): ComponentEntity {
  const [{ name: title, namespace }] = copies;
  const namespaces = namespacesOf(copies);
  const project = copies.find(copy => copy.project)?.project;
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Component',
    metadata: {
      name: own.name,
      namespace,
      title,
      annotations: {
        ...locatedAt(`${namespace}/${own.name}`),
        ...own.annotations,
        [NAMESPACE_ANNOTATION]: namespaces,
        ...(copies.some(copy => copy.environment) && {
          [PROJECT_ANNOTATION]: project!,
        }),
      },
      links: [
        ...unique(own.addresses.map(url => url.replace(/\/$/, ''))).map(linkTo),
        ...copies.map(copy => ({
          title: `${own.noun} ${namespaces === namespace ? '' : `in ${copy.namespace} `}on ${copy.cluster}`,
          url: own.pageOf(copy),
        })),
      ],
    },
    spec: {
      type: own.type,
      lifecycle: 'production',
      owner: ownerAmong(copies),
      ...(project && { system: `system:${DEFAULT_NAMESPACE}/${project}` }),
    },
  };
}

/** The Links card has narrow columns and breaks no word, so the title gets zero-width spaces to break at. */
function linkTo(url: string): EntityLink {
  const title = url
    .replace(/^https?:\/\//, '')
    .replace(/[./]|\w{14}(?=\w)/g, '$&\u200b');
  return { url, title };
}

/** No name in Kubernetes has an underscore, so no Application has such a name. */
function plainNameOf({ type, kind, name }: OtherApp): string {
  return `${name}_${type === 'HelmApp' ? 'helm' : kind.toLowerCase()}`;
}

/** A name that is too long for the catalog, or that two kinds would share, ends in a hash. */
function entityNameOf(app: OtherApp, isShared: boolean): string {
  const name = plainNameOf(app);
  if (!isShared && name.length <= MAX_NAME_LENGTH) return name;
  const hash = `_${createHash('sha256').update(identityOf(app)).digest('hex').slice(0, 8)}`;
  return name.slice(0, MAX_NAME_LENGTH - hash.length) + hash;
}

function identityOf({ crd, namespace, name }: OtherApp): string {
  return `${crd}/${namespace}/${name}`;
}

function placeOf({
  kind,
  namespace,
  name,
}: {
  kind: string;
  namespace?: string;
  name: string;
}): string {
  return `${kind}/${namespace}/${name}`;
}

function namespacesOf(copies: Address[]): string {
  return unique(copies.map(({ namespace }) => namespace)).join(',');
}

function unique(items: string[]): string[] {
  return [...new Set(items)].sort();
}

function componentRef({ name, namespace }: Address): string {
  return `component:${namespace}/${name}`;
}

function ownerAmong(copies: { owner?: string }[]): string {
  return copies.find(({ owner }) => owner)?.owner ?? NO_OWNER;
}

function locatedAt(target: string) {
  const location = `berth:${target}`;
  return {
    [ANNOTATION_LOCATION]: location,
    [ANNOTATION_ORIGIN_LOCATION]: location,
  };
}
