import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { CATALOG_FILTER_EXISTS } from '@backstage/catalog-client';
import {
  RELATION_OWNED_BY,
  stringifyEntityRef,
  type Entity,
} from '@backstage/catalog-model';
import { InputError } from '@backstage/errors';
import type { Item } from '@berth/health';
import type { ObjectRef } from '@berth/kube';
import { PageLinks, type HealthItem } from '@berth/plugin-berth-common';
import { Caller } from '../../../platform/access/Caller';
import type { Cluster } from '../../../platform/clusters';
import { FINDERS, searchOf } from '../../searchOf';
import { HealthQuery, type HealthServices } from '../HealthQuery';
import type { Listener } from './Ledger';
import { lookAt } from './lookAt';

/** No catalog namespace has a dot, so this user has no rights but the group's. */
const ANY_MEMBER = 'user:berth.dev/member';

/** Finds who is told of what is degraded in a cluster. It serves one round, and reads the catalog at most once. */
export class Owners {
  private entities?: Promise<{ items: Entity[] }>;
  private readonly links: PageLinks;

  constructor(
    private readonly services: HealthServices,
    private readonly cluster: Cluster,
    private readonly credentials: BackstageCredentials,
  ) {
    this.links = new PageLinks(services.settings.paths);
  }

  /** The project's owner, or else those of its entities, as far as they may see that it is degraded. */
  async of(item: HealthItem): Promise<Listener[]> {
    const candidates = item.team
      ? [{ owner: item.team, link: this.linkTo(item) }]
      : await this.inCatalog(item);
    const listeners = new Map<string, Listener>();
    for (const candidate of candidates) {
      const { sign, problem } = await this.lookAs(candidate, item.object);
      if (sign === 'degraded' && !listeners.has(candidate.owner))
        listeners.set(candidate.owner, { ...candidate, problem: problem! });
    }
    return [...listeners.values()];
  }

  lookAs(
    { owner, entityRef }: Pick<Listener, 'owner' | 'entityRef'>,
    object: ObjectRef,
  ) {
    const { cluster, credentials, services } = this;
    const caller = new Caller(credentials, {
      userEntityRef: owner.startsWith('user:') ? owner : ANY_MEMBER,
      ownershipEntityRefs: [owner],
    });
    const throughEntity = entityRef !== undefined;
    return lookAt(services, { cluster, caller, throughEntity }, object);
  }

  private linkTo({ type, object, project }: HealthItem): string | undefined {
    const { name: cluster, settings } = this.cluster;
    const { kind, name, namespace = '' } = object;
    if (!settings.selfService) return undefined;
    if (type === 'HelmApp') return this.links.helmApp(cluster, namespace, name);
    return ['Application', 'Job', 'Routing'].includes(type)
      ? this.links.application(cluster, namespace, name, kind)
      : this.links.project(cluster, project!);
  }

  private async inCatalog({ object, problems }: HealthItem) {
    const { cluster, credentials, services } = this;
    const { parts } = await lookAt(services, { cluster }, object);
    this.entities ??= services.catalog.getEntities(
      {
        filter: FINDERS.map(key => ({
          [`metadata.annotations.${key}`]: CATALOG_FILTER_EXISTS,
        })),
        fields: ['apiVersion', 'kind', 'metadata', 'relations'],
      },
      { credentials },
    );
    const caller = await services.access.callerOf(credentials);
    const uids = new Set(problems.map(problem => problem.object.uid));
    const found = [];
    for (const entity of (await this.entities).items) {
      if (!mayFind(entity, object, parts)) continue;
      // Only its own health tells whether the locators give it this cluster.
      const entityRef = stringifyEntityRef(entity);
      const health = await new HealthQuery(services, caller).ofEntity(
        entityRef,
      );
      if (!health.problems.some(problem => uids.has(problem.object.uid)))
        continue;
      const link = tabOf(entity, services.settings.paths?.kubernetesTab);
      for (const { type, targetRef } of entity.relations ?? [])
        if (type === RELATION_OWNED_BY)
          found.push({ owner: targetRef, entityRef, link });
    }
    return found;
  }
}

function tabOf({ kind, metadata }: Entity, path = '/kubernetes'): string {
  const { namespace = 'default', name } = metadata;
  const page = [namespace, kind.toLowerCase(), name].map(encodeURIComponent);
  return ['/catalog', ...page, ...path.split('/').filter(Boolean)].join('/');
}

function mayFind(entity: Entity, ref: ObjectRef, parts: Item[]): boolean {
  try {
    const { selector, subject, kubernetesId } = searchOf(entity);
    return (
      [subject?.name, kubernetesId].includes(ref.name) ||
      parts.some(({ object }) => selector.matches(object.metadata.labels))
    );
  } catch (error) {
    // Its own page says what is wrong with its annotations.
    if (error instanceof InputError) return false;
    throw error;
  }
}
