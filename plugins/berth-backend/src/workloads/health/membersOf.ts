import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  ANNOTATION_ORIGIN_LOCATION,
  stringifyEntityRef,
  type Entity,
} from '@backstage/catalog-model';
import { InputError } from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { namesObjects } from '../searchOf';

const MAX_MEMBERS = 1_000;
const RELATIONS: Record<string, string | undefined> = {
  system: 'relations.partOf',
  group: 'relations.ownedBy',
};

export const hasMembers = ({ kind }: Entity) =>
  Object.hasOwn(RELATIONS, kind.toLowerCase());

/** What a System is made of or a Group owns, as far as it runs in a cluster and the caller may see it. */
export async function membersOf(
  whole: Entity,
  catalog: CatalogService,
  credentials: BackstageCredentials,
): Promise<Entity[]> {
  const entityRef = stringifyEntityRef(whole);
  const { items } = await catalog.getEntities(
    {
      filter: { [RELATIONS[whole.kind.toLowerCase()]!]: entityRef },
      fields: ['apiVersion', 'kind', 'metadata', 'spec', 'relations'],
    },
    { credentials },
  );
  const members = items.filter(namesObjects);
  if (members.length <= MAX_MEMBERS) return members;
  throw new InputError(
    `${entityRef} has over ${MAX_MEMBERS} entities in clusters; use the Overview, or ask about a part of it`,
  );
}

/** The project for which the catalog module made this System. */
export function projectBehind({ kind, metadata }: Entity): string | undefined {
  const isMade =
    metadata.annotations?.[ANNOTATION_ORIGIN_LOCATION] ===
    `berth:${metadata.name}`;
  return isMade && kind.toLowerCase() === 'system' ? metadata.name : undefined;
}
