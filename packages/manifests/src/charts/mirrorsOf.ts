import type { Catalog } from './schema';

export type ChartMirror = NonNullable<Catalog['spec']['storage']> & {
  isOci: boolean;
};

/** The places that Berth can take a Catalog's charts from, in the order in which it tries them. */
export function mirrorsOf({ spec }: Catalog): ChartMirror[] {
  return [...(spec.repositories ?? []), ...(spec.storage ? [spec.storage] : [])]
    .filter(
      ({ type, URL: url }, at, all) =>
        ['helm', 'oci'].includes(type) &&
        /^(https?|oci):\/\//.test(url) &&
        URL.canParse(url) &&
        all.findIndex(other => other.URL === url) === at,
    )
    .map(it => ({
      ...it,
      isOci: it.type === 'oci' || it.URL.startsWith('oci:'),
    }));
}
