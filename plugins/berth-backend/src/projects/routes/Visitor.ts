import { NotAllowedError, NotFoundError } from '@backstage/errors';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import type { Live } from '@berth/kube';
import { ownerOf, PAAS, sameName, type Paas } from '@berth/manifests';
import type { Ability } from '@berth/plugin-berth-common';
import { ALLOWED, refused } from '../../platform/access/abilities';
import type { Caller } from '../../platform/access/Caller';
import { type Names } from '../../platform/access/identity';
import type { Cluster } from '../../platform/clusters';
import type { Visit } from '../../platform/http/Visit';
import type { ProjectSettings } from './settings';
import { isApprover, sightOf } from './sightOf';

/** A caller on one self-service cluster, and what they are to its projects. */
export class Visitor {
  /** The entity reference; `undefined` for a service. */
  readonly user?: string;
  readonly caller: Caller;
  readonly cluster: Cluster;

  constructor(
    readonly visit: Visit,
    readonly settings: ProjectSettings,
    readonly catalog: CatalogService,
  ) {
    this.caller = visit.caller;
    this.cluster = visit.cluster;
    const { userEntityRef } = visit.caller.credentials.principal as {
      userEntityRef?: string;
    };
    this.user = userEntityRef?.toLowerCase();
  }

  get names(): Names {
    return this.caller.namesIn(this.cluster);
  }

  get groups(): string[] {
    return this.user ? this.names.groups : [];
  }

  get isApprover(): boolean {
    return isApprover(this.groups, this.cluster, this.settings.approvers);
  }

  /** Makes the test of whether the caller may see a Paas. */
  sight(): Promise<(paas: Paas) => boolean> {
    return sightOf(this.caller, this.cluster, this.settings.approvers);
  }

  /** From the cache. Throws unless the caller may see it. */
  async project(name: string): Promise<Live<Paas>> {
    if (!this.user)
      throw new NotAllowedError('A service may read only the list of projects');
    const paas = await this.cluster.cache.find(PAAS, name);
    if (!paas)
      throw new NotFoundError(
        `There is no project ${JSON.stringify(name)} on ${this.cluster.name}`,
      );
    if (!(await this.sight())(paas))
      throw new NotAllowedError(
        `You are ${this.names.user}, in the groups ${this.groups.join(', ') || '(none)'}, and the project ${name} names none of those; ask its owner to add you`,
      );
    return paas;
  }

  mayRequest(): Ability {
    if (!this.user)
      return refused('A service cannot request; use the token of a user');
    if (this.settings.approvers.length === 0)
      return refused(
        `Nobody approves requests on ${this.cluster.name}; an administrator can set berth.clusters.${this.cluster.name}.projects.approvers`,
      );
    return this.groups.length > 0
      ? ALLOWED
      : refused('You are in no group that could own a project');
  }

  mayChange(paas: Paas): Ability {
    const owner = ownerOf(paas);
    if (paas.metadata.deletionTimestamp)
      return refused('The project is being deleted');
    if (owner ? this.isIn(owner) : this.isApprover) return this.mayRequest();
    return refused(
      owner
        ? `Only the owner group, ${owner}, requests changes`
        : 'The project has no owner group, so only an approver requests changes',
    );
  }

  /** An approver may hand any project to another owner, since a mistyped one can ask for nothing. */
  mayChangeOwner(paas: Paas): Ability {
    return this.isApprover && !paas.metadata.deletionTimestamp
      ? this.mayRequest()
      : this.mayChange(paas);
  }

  isIn(group: string | undefined): boolean {
    return this.groups.some(own => sameName(group, own));
  }
}
