import type { Item } from '@berth/health';

/** The only way for a value from a cluster to become a link. */
export function httpUrl(value: string | undefined): URL | undefined {
  const text = value?.trim() ?? '';
  if (!/^https?:\/\/\S+$/i.test(text)) return undefined;
  try {
    const url = new URL(text);
    // `https://trusted.example@other.example` does not go where it seems to.
    return url.username || url.password ? undefined : url;
  } catch {
    return undefined;
  }
}

/** An address is a URL, or a pattern if the rule matches many hosts or is a regular expression. */
export function routesOf({ object: { spec = {} } }: Item<'ingresses'>) {
  const isSecure = (host: string) =>
    spec.tls?.some(
      ({ hosts }) =>
        !hosts ||
        hosts.includes(host) ||
        hosts.includes(host.replace(/^[^.]+/, '*')),
    );
  const addressOf = (host = '*', path = '/') =>
    /^[a-z0-9.-]+$/.test(host) && /^\/[\w./~%-]*$/.test(path)
      ? `${isSecure(host) ? 'https' : 'http'}://${host}${path}`
      : `${host}${path}`;
  const fallback = spec.defaultBackend?.service?.name;
  const routes = (spec.rules ?? []).flatMap(({ host, http }) =>
    http
      ? http.paths.map(({ path, backend }) => ({
          address: addressOf(host, path || '/'),
          service: backend.service?.name,
        }))
      : [{ address: addressOf(host), service: fallback }],
  );
  return spec.defaultBackend
    ? [...routes, { address: 'Anything else', service: fallback }]
    : routes;
}
