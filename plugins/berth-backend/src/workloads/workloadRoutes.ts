import type { LifecycleService } from '@backstage/backend-plugin-api';
import { stringifyEntityRef, type Entity } from '@backstage/catalog-model';
import { NotAllowedError } from '@backstage/errors';
import type {
  CustomResourceMatcher,
  KubernetesRequestAuth,
} from '@backstage/plugin-kubernetes-common';
import type { Handlers } from '../platform/http/createRouter';
import type { Visit, VisitTo } from '../platform/http/Visit';
import {
  deployableSubject,
  objectSubject,
  readEntityRef,
  type Gates,
  type Subject,
} from './subjects';
import { WorkloadsService } from './WorkloadsService';
import { WorkloadsStream } from './WorkloadsStream';

export function workloadRoutes(
  service: WorkloadsService,
  services: Gates & { lifecycle: LifecycleService },
) {
  const open = new Set<WorkloadsStream>();
  services.lifecycle.addShutdownHook(() =>
    open.forEach(stream => stream.end('The portal is restarting', true)),
  );

  const query = async (
    {
      auditMeta,
      body,
      caller: { credentials },
    }: Visit<object, { auth?: KubernetesRequestAuth | null }>,
    entityRef: string,
    {
      customResources,
      Refusal,
    }: {
      customResources?: CustomResourceMatcher[];
      Refusal?: typeof NotAllowedError;
    } = {},
  ) => {
    auditMeta.entityRef = entityRef;
    const answer = await service.answer({
      about: await service.entityFor(credentials, entityRef, Refusal),
      credentials,
      auth: body.auth ?? {},
      customResources,
    });
    // As bytes, it is spared the hashing for an ETag, which no POST can use.
    return service.isCached ? Buffer.from(JSON.stringify(answer)) : answer;
  };

  const subjectOf = ({ body }: VisitTo<'streamWorkloads'>): Subject => {
    if (body.subject) return objectSubject(services, body.subject);
    if (body.deployable) return deployableSubject(services, body.deployable);
    const entityRef = readEntityRef(body.entityRef);
    return credentials => service.entityFor(credentials, entityRef);
  };

  return {
    getWorkloadsOfService: visit =>
      query(visit, stringifyEntityRef(visit.body.entity as Entity), {
        Refusal: NotAllowedError,
      }),

    queryWorkloads: visit => query(visit, readEntityRef(visit.body.entityRef)),

    queryCustomResources: visit =>
      query(visit, readEntityRef(visit.body.entityRef), {
        customResources: visit.body.customResources.map(
          ({ group, apiVersion, plural }) => ({ group, apiVersion, plural }),
        ),
      }),

    async streamWorkloads(visit) {
      const { credentials } = visit.caller;
      const resolve = subjectOf(visit);
      await resolve(credentials);
      const stream = new WorkloadsStream(visit.response, {
        read: async live =>
          service.start({
            about: await resolve(credentials),
            credentials,
            auth: visit.body.auth ?? {},
            live,
          }),
        everyMs: service.isCached ? 1_000 : 5_000,
        expiresAt: credentials.expiresAt,
      });
      open.add(stream);
      await stream.run().finally(() => open.delete(stream));
    },
  } satisfies Partial<Handlers>;
}
