import type { BasicPermission } from '@backstage/plugin-permission-common';
import type { TObject, TSchema } from '@sinclair/typebox';

/** All that the router, the OpenAPI document and the client know of a route. @public */
export interface Route {
  method: 'get' | 'post' | 'put' | 'patch' | 'delete';
  /** Below `/api/kubernetes`. */
  path: string;
  summary: string;
  /** Without one, whoever is signed in is admitted. */
  permission?: BasicPermission;
  /** Takes the place of `permission` for some bodies, which are not yet checked. */
  instead?: {
    permission: BasicPermission;
    when(body: Record<string, unknown>): boolean;
  };
  /** The cluster in its path need not have self-service. */
  onAnyCluster?: boolean;
  query?: TObject;
  /** The optional headers that the handler reads, each with what it is for. */
  headers?: Readonly<Record<string, string>>;
  body?: TSchema;
  /** 1mb by default. */
  bodyLimit?: string;
  /** Without it and without `streams`, the status is 204. */
  reply?: TSchema;
  /** The content type of a reply that the handler writes as it comes. */
  streams?: string;
  /** It speaks another system's protocol. Its handler is given all below this prefix, and admits callers itself. */
  mountedAt?: string;
  /** The status is then 201. */
  creates?: boolean;
  /** A POST that changes nothing. */
  readOnly?: boolean;
  /** The user's limit that a call counts against. A write counts as one anyway, and a dry run as a preview. */
  countsAs?: 'logs' | 'streams' | 'previews';
  /** Honours `?dryRun=true`, which any other write refuses. */
  dryRun?: { status: 200 | 201; reply?: TSchema };
  /** Honours `?pullRequest=true`, which any other write refuses. The reply is then a 202 with the pull request. */
  proposable?: boolean;
  /** One event for each call, a refused one too. Its `meta` has the path's parameters. */
  audit?: {
    eventId: string;
    /** By default `medium` for a write, and `low` for a read. */
    severity?: 'medium';
    meta?: Record<string, string>;
    /** The key of `meta` for the cluster, if it is not `cluster`. */
    clusterKey?: string;
    /** Dotted paths into the body or the query. The rest may hold a password, and is left out. */
    fields?: readonly string[];
    /** Added to `meta` for a dry run. Without it, a dry run leaves no event. */
    dryRun?: Record<string, string | boolean>;
  };
}
