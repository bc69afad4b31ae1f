import type {
  AuthService,
  BackstageCredentials,
  RootConfigService,
} from '@backstage/backend-plugin-api';
import type { Entity } from '@backstage/catalog-model';
import { catalogEntityReadPermission } from '@backstage/plugin-catalog-common/alpha';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import DataLoader from 'dataloader';
import type { Access } from '../platform/access/Access';
import { callerKey, Recent } from '../platform/caching/Recent';

export interface EntityLookupServices {
  access: Access;
  auth: AuthService;
  catalog: CatalogService;
  config: RootConfigService;
}

const GATHER_MS = 5;
/** No such reference can make the catalog fail a call that others share. */
const PLAIN_REF = /^[a-z0-9]{1,63}:[a-z0-9-]{1,63}\/[a-z0-9_.-]{1,63}$/;

/**
 * Finds entities as far as the catalog shows them to the caller. A call as a user costs several
 * times all else in a reply, since the catalog asks the permission policy each time. So for
 * users whom the policy lets read every entity, Berth makes one call of its own for many lookups.
 */
export class EntityLookup {
  private readonly found = new Recent<Entity | undefined>();
  private readonly together = new DataLoader<string, Entity | undefined>(
    async entityRefs => {
      const { auth, catalog } = this.services;
      const { items } = await catalog.getEntitiesByRefs(
        { entityRefs: [...entityRefs] },
        { credentials: await auth.getOwnServiceCredentials() },
      );
      return items;
    },
    {
      cache: false,
      maxBatchSize: 100,
      batchScheduleFn: send => setTimeout(send, GATHER_MS),
    },
  );
  /** Without it, a yes is not the policy's, and a catalog that runs elsewhere may have one. */
  private readonly hasPolicy: boolean;

  constructor(private readonly services: EntityLookupServices) {
    this.hasPolicy =
      services.config.getOptionalBoolean('permission.enabled') ?? false;
  }

  async find(
    credentials: BackstageCredentials,
    entityRef: string,
  ): Promise<Entity | undefined> {
    const { access, auth, catalog } = this.services;
    const readsAll =
      this.hasPolicy &&
      auth.isPrincipal(credentials, 'user') &&
      PLAIN_REF.test(entityRef) &&
      (await access.permitsEvery(credentials, catalogEntityReadPermission));
    return this.found.get(
      `${readsAll} ${entityRef} ${callerKey(credentials)}`,
      () =>
        readsAll
          ? this.together.load(entityRef)
          : catalog.getEntityByRef(entityRef, { credentials }),
    );
  }
}
