import { routes, type Route } from '@berth/plugin-berth-common';
import { Type } from '@sinclair/typebox';
import { successStatusOf } from './createRouter';

const text = Type.String();
const contentOf = (schema?: object, type = 'application/json') => ({
  [type]: { schema },
});
const bearer = (description: string) => ({
  type: 'http',
  scheme: 'bearer',
  description,
});

const DRY_RUN = {
  name: 'dryRun',
  in: 'query',
  description:
    'Checks everything, and stores nothing. A write that does not list it refuses it with a 400.',
  schema: { type: 'boolean' },
};
const PULL_REQUEST = {
  name: 'pullRequest',
  in: 'query',
  description:
    'With `true`, the change goes to Git in a pull request. With the id of an open one, it joins that.',
  schema: text,
};
const FINDINGS = Type.Array(Type.Object({ field: text, message: text }));
const CAUSE = Type.Object({
  name: text,
  message: text,
  findings: Type.Optional(FINDINGS),
});
const ERROR = {
  description: 'A refusal or a failure, with its cause.',
  content: contentOf(Type.Object({ error: CAUSE })),
};

/** The OpenAPI document of the declared routes. */
export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [operationId, route] of Object.entries<Route>(routes)) {
    const path = (paths[route.path.replace(/:(\w+)/g, '{$1}')] ??= {});
    path[route.method] = { operationId, ...operationOf(route) };
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'Berth',
      version: '1',
      description: 'Workloads, self-service and the Argo CD generator.',
      license: { name: 'Apache-2.0', identifier: 'Apache-2.0' },
    },
    servers: [{ url: '/api/kubernetes' }],
    security: [{ backstage: [] }],
    paths,
    components: {
      securitySchemes: {
        backstage: bearer('The Backstage token of a user or a service.'),
        generator: bearer('The token that Argo CD shares with Berth.'),
      },
      parameters: { dryRun: DRY_RUN, pullRequest: PULL_REQUEST },
      responses: { Error: ERROR },
    },
  };
}

function operationOf(route: Route): object {
  const { summary, path, query, body, permission, readOnly, dryRun } = route;
  return {
    summary,
    security: route.mountedAt === '/argocd' ? [{ generator: [] }] : undefined,
    'x-permission': permission?.name,
    'x-read-only': readOnly,
    parameters: [
      ...[...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
        name,
        in: 'path',
        required: true,
        schema: text,
      })),
      ...Object.entries(query?.properties ?? {}).map(([name, schema]) => ({
        name,
        in: 'query',
        required: query?.required?.includes(name),
        schema,
      })),
      ...Object.entries(route.headers ?? {}).map(([name, description]) => ({
        name,
        in: 'header',
        description,
        schema: text,
      })),
      ...(dryRun ? [{ $ref: '#/components/parameters/dryRun' }] : []),
      ...(route.proposable
        ? [{ $ref: '#/components/parameters/pullRequest' }]
        : []),
    ],
    requestBody: body && { required: true, content: contentOf(body) },
    responses: {
      ...responsesOf(route),
      ...(route.proposable && {
        202: {
          description: 'A pull request has it.',
          content: contentOf(routes.getPullRequest.reply),
        },
      }),
      default: route.mountedAt
        ? { description: 'A refusal, in the protocol that the route speaks.' }
        : { $ref: '#/components/responses/Error' },
    },
  };
}

function responsesOf(route: Route): object {
  const { reply, streams, dryRun } = route;
  const status = successStatusOf(route);
  const response = (description: string, schema?: object) => ({
    description,
    content: (schema || streams) && contentOf(schema, streams),
  });
  if (dryRun && dryRun.status !== status)
    return {
      [status]: response('Done.', reply),
      [dryRun.status]: response('A dry run.', dryRun.reply ?? reply),
    };
  return {
    [status]: dryRun?.reply
      ? response('Done, or a dry run.', { anyOf: [reply, dryRun.reply] })
      : response('Done.', reply),
  };
}
