import { InputError } from '@backstage/errors';
import type { BasicPermission } from '@backstage/plugin-permission-common';
import type { JsonObject } from '@backstage/types';
import type { KubeClient } from '@berth/kube';
import type { RouteId, RouteTypes } from '@berth/plugin-berth-common';
import type { Request, Response } from 'express';
import type { Access } from '../access/Access';
import type { Caller } from '../access/Caller';
import { callerKey } from '../caching/Recent';
import type { Cluster, Clusters } from '../clusters';
import type { Staging } from '../editing/Staging';
import { readNamespace } from '../readNamespace';
import type { InWorker, Workers } from '../workers/Workers';

export type VisitTo<Id extends RouteId> = Visit<
  RouteTypes<Id>['query'],
  RouteTypes<Id>['body']
>;

/** What a handler is asked to do. */
interface Asked<Query, Body> {
  params: Record<string, string>;
  query: Query;
  body: Body;
  dryRun: boolean;
  /** Whether its writes could go to Git. */
  isProposable: boolean;
  /** Takes them if they do. */
  staging?: Staging;
}

/** One admitted request, whose query and body fit its route's schemas. */
export class Visit<Query extends object = object, Body = unknown> {
  /** What the handler adds to the audit event of a call that succeeds. */
  readonly auditMeta: JsonObject = {};
  readonly params: Record<string, string>;
  readonly query: Query;
  readonly body: Body;
  readonly dryRun: boolean;
  readonly isProposable: boolean;
  readonly staging: Staging | undefined;

  constructor(
    readonly request: Request,
    /** Only for a route that streams. */
    readonly response: Response,
    readonly caller: Caller,
    private readonly asked: Asked<Query, Body>,
    private readonly gates: {
      access: Access;
      clusters: Clusters;
      workers: Workers;
    },
  ) {
    this.params = asked.params;
    this.query = asked.query;
    this.body = asked.body;
    this.dryRun = asked.dryRun;
    this.isProposable = asked.isProposable;
    this.staging = asked.staging;
  }

  /** The same caller's request for something else, so that one route can take the steps of another. */
  asking<Other = Body>({
    params,
    ...rest
  }: Partial<Asked<Query, Other>>): Visit<Query, Other> {
    const { request, response, caller, asked, gates } = this;
    return new Visit(
      request,
      response,
      caller,
      { ...asked, ...rest, params: { ...asked.params, ...params } } as Asked<
        Query,
        Other
      >,
      gates,
    );
  }

  /** The one that the path names. Throws unless it has self-service. */
  get cluster(): Cluster {
    return this.gates.clusters.withSelfService(this.params.cluster);
  }

  /** The one that the path names, with or without self-service. */
  anyCluster(): Promise<Cluster> {
    const { caller, gates, params } = this;
    return gates.clusters.named(params.cluster, caller.credentials);
  }

  /** Acts as the caller. */
  get client(): KubeClient {
    return this.cluster.client.as(this.caller.identityIn(this.cluster));
  }

  /** From the path, or else the query. */
  get namespace(): string | undefined {
    const namespace =
      this.params.namespace ?? (this.query as { namespace?: string }).namespace;
    return namespace === undefined ? undefined : readNamespace(namespace);
  }

  /** Runs a task in the caller's share of the pool. Check the caller's rights first. */
  readonly inWorker: InWorker = async (task, input) => {
    const gone = new AbortController();
    const leave = () => gone.abort(new InputError('The caller has gone'));
    if (this.response.closed) leave();
    this.response.once('close', leave);
    try {
      return await this.gates.workers.runWithinShare(task, input, {
        tenant: callerKey(this.caller.credentials),
        signal: gone.signal,
      });
    } finally {
      this.response.off('close', leave);
    }
  };

  /** For a read that must not rest on groups that were looked up some seconds ago. */
  callerAfresh(): Promise<Caller> {
    return this.gates.access.callerOf(this.caller.credentials, {
      afresh: true,
    });
  }

  permits(permission: BasicPermission): Promise<boolean> {
    return this.gates.access.permits(this.caller.credentials, permission);
  }

  /** Throws unless the caller has this permission too. */
  require(permission: BasicPermission): Promise<void> {
    return this.gates.access.require(this.caller.credentials, permission);
  }
}
