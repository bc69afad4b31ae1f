import { InputError } from '@backstage/errors';
import type { BasicPermission } from '@backstage/plugin-permission-common';
import type { JsonObject } from '@backstage/types';
import type { KubeClient } from '@berth/kube';
import { isNamespaceName } from '@berth/manifests';
import type { RouteId, RouteTypes } from '@berth/plugin-berth-common';
import type { Request, Response } from 'express';
import type { Access } from '../access/Access';
import type { Caller } from '../access/Caller';
import { callerKey } from '../caching/Recent';
import type { Cluster, Clusters } from '../clusters';
import type { Staging } from '../editing/Staging';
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
  ) {}

  get params(): Record<string, string> {
    return this.asked.params;
  }

  get query(): Query {
    return this.asked.query;
  }

  get body(): Body {
    return this.asked.body;
  }

  get dryRun(): boolean {
    return this.asked.dryRun;
  }

  get isProposable(): boolean {
    return this.asked.isProposable;
  }

  get staging(): Staging | undefined {
    return this.asked.staging;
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

  /** Acts as the caller. */
  get client(): KubeClient {
    return this.cluster.client.as(this.caller.identityIn(this.cluster));
  }

  /** From the path, or else the query. */
  get namespace(): string | undefined {
    const namespace =
      this.params.namespace ?? (this.query as { namespace?: string }).namespace;
    if (namespace === undefined || isNamespaceName(namespace)) return namespace;
    throw new InputError(
      `${JSON.stringify(namespace)} is not the name of a namespace`,
    );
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
