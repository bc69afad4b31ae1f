import type { OutgoingHttpHeaders } from 'node:http';
import type { Kind, KubeObject, Live } from '../objects/types';
import { ApiError } from './errors';
import type {
  ListOptions,
  ObjectList,
  WatchEvent,
  WatchOptions,
} from './options';
import { resourcePath } from './paths';
import type { Requester } from './Requester';
import { parse } from './Transport';

const PAGE_SIZE = 500;

export async function* pagesOf<T extends KubeObject>(
  requester: Requester,
  kind: Kind,
  options: ListOptions,
): AsyncGenerator<ObjectList<T>> {
  const {
    namespace,
    labelSelector,
    fieldSelector,
    pageSize: limit = PAGE_SIZE,
  } = options;
  const type = { apiVersion: kind.apiVersion, kind: kind.kind };
  let next: string | undefined;
  do {
    const page = await requester.call<{
      items: Live<T>[] | null;
      metadata: { resourceVersion?: string; continue?: string };
    }>(
      { ...type, namespace },
      {
        method: 'GET',
        headers: accepting('PartialObjectMetadataList', options),
        query: { labelSelector, fieldSelector, limit, continue: next },
      },
      options,
    );
    next = page.metadata.continue;
    // Items of built-in kinds come without their type, and metadata alone with another.
    const items = (page.items ?? []).map(item => ({
      ...type,
      ...item,
      ...type,
    }));
    yield { items, resourceVersion: page.metadata.resourceVersion ?? '' };
  } while (next);
}

/**
 * Yields changes until the server ends the watch, after `timeoutSeconds`. A
 * watch that outlives that by `graceMs` has stalled, and throws a `TimeoutError`.
 */
export async function* changesOf<T extends KubeObject>(
  requester: Requester,
  kind: Kind,
  options: WatchOptions,
): AsyncGenerator<WatchEvent<T>> {
  const {
    namespace,
    labelSelector,
    fieldSelector,
    resourceVersion,
    timeoutSeconds = 30,
    graceMs = 5_000,
  } = options;
  const request = await requester.authorize({
    method: 'GET',
    path: resourcePath(await requester.shared.discovery.require(kind), {
      namespace,
    }),
    headers: accepting('PartialObjectMetadata', options),
    query: {
      watch: true,
      allowWatchBookmarks: true,
      labelSelector,
      fieldSelector,
      resourceVersion,
      timeoutSeconds,
    },
    timeoutMs: timeoutSeconds * 1000 + graceMs,
    signals: [options.signal],
  });
  for await (const line of requester.shared.transport.lines(
    request,
    options.onOpen,
  )) {
    const event = parse<
      WatchEvent<T> | { type: 'ERROR'; object: { code: number } }
    >(line, request);
    if (event.type === 'ERROR') throw new ApiError(event.object);
    event.object.apiVersion = kind.apiVersion;
    event.object.kind = kind.kind;
    yield event;
  }
}

function accepting(
  partialKind: string,
  { metadataOnly }: { metadataOnly?: boolean },
): OutgoingHttpHeaders | undefined {
  return metadataOnly
    ? { Accept: `application/json;as=${partialKind};g=meta.k8s.io;v=v1` }
    : undefined;
}
