import { KubeError } from './errors';

/** Escapes one path segment, and refuses those that would change which path is meant. */
function segment(text: string): string {
  if (
    typeof text !== 'string' ||
    /^\.{0,2}$|[/%]/.test(text) ||
    !text.isWellFormed()
  ) {
    throw new KubeError(
      `${JSON.stringify(text)} cannot be a name in Kubernetes`,
    );
  }
  return encodeURIComponent(text);
}

export function apiPath(apiVersion: string): string {
  const slash = apiVersion.indexOf('/');
  return slash < 0
    ? `/api/${segment(apiVersion)}`
    : `/apis/${segment(apiVersion.slice(0, slash))}/${segment(apiVersion.slice(slash + 1))}`;
}

export function resourcePath(
  resource: { apiVersion: string; plural: string; namespaced: boolean },
  target: { namespace?: string; name?: string; subresource?: string },
): string {
  const { namespace, name, subresource } = target;
  const scope =
    resource.namespaced && namespace !== undefined
      ? ['namespaces', namespace]
      : [];
  const rest = [...scope, resource.plural, name, subresource].filter(
    part => part !== undefined,
  );
  return [apiPath(resource.apiVersion), ...rest.map(segment)].join('/');
}
