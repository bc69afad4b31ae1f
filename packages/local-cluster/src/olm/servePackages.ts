import type { RequestListener } from 'node:http';
import { LabelSelector } from '@berth/kube';
import { PACKAGE_MANIFEST } from '@berth/manifests';
import { discoveryOf, refuse, reply } from '../aggregatedApi';
import { GLOBAL_NAMESPACE, type OperatorPackage } from './bundles';
import type { Catalog } from './resolve';

export const PACKAGES_VERSION = PACKAGE_MANIFEST.apiVersion;

const PATH =
  /^\/apis\/packages\.operators\.coreos\.com\/v1(?:\/namespaces\/([^/]+))?\/packagemanifests(?:\/([^/]+)(\/icon)?)?$/;

const DISCOVERY = discoveryOf(PACKAGES_VERSION, 'PackageManifest', {
  packagemanifests: ['get', 'list'],
  'packagemanifests/icon': ['get'],
});

const headOf = ({ channels }: OperatorPackage) =>
  Object.values(channels)[0].at(-1)!.csv;

const labelsOf = ({ source: { metadata } }: Catalog) => ({
  catalog: metadata.name,
  'catalog-namespace': metadata.namespace!,
});

/** Plays OLM's package server: PackageManifests are computed, cannot be watched, and come without icons. */
export function servePackages(catalogs: () => Catalog[]): RequestListener {
  return (request, response) => {
    const { pathname, searchParams } = new URL(
      request.url!,
      'https://localhost',
    );
    if (pathname === `/apis/${PACKAGES_VERSION}`)
      return reply(response, DISCOVERY);
    const match = PATH.exec(pathname);
    if (!match) return refuse(response, 404, 'Only packages are served');
    if (searchParams.get('watch') === 'true' || request.method !== 'GET')
      return refuse(
        response,
        405,

        'Packages can only be read',
      );

    const [, namespace, named, icon] = match;
    const name =
      named ??
      /^metadata\.name=(.+)$/.exec(
        searchParams.get('fieldSelector') ?? '',
      )?.[1];
    const selector = LabelSelector.parse(
      searchParams.get('labelSelector') ?? '',
    );
    const found = catalogs()
      .filter(
        ({ source: { metadata } }) =>
          !namespace ||
          [namespace, GLOBAL_NAMESPACE].includes(metadata.namespace!),
      )
      .filter(catalog => selector.matches(labelsOf(catalog)))
      .flatMap(catalog =>
        (catalog.packages ?? [])
          .filter(each => !name || each.name === name)
          .map(each => ({
            each,
            manifest: manifestOf(each, catalog, namespace),
          })),
      );
    if (!named) {
      return reply(response, {
        apiVersion: PACKAGES_VERSION,
        kind: 'PackageManifestList',
        metadata: {},
        items: found.map(({ manifest }) => manifest),
      });
    }
    if (found.length === 0)
      return refuse(response, 404, `There is no package ${name}`);
    if (!icon) return reply(response, found[0].manifest);
    const [image] = headOf(found[0].each).spec.icon ?? [];
    if (!image) return refuse(response, 404, `${name} has no icon`);
    response.writeHead(200, { 'Content-Type': image.mediatype });
    return void response.end(Buffer.from(image.base64data ?? '', 'base64'));
  };
}

function manifestOf(
  each: OperatorPackage,
  catalog: Catalog,
  namespace?: string,
) {
  const { metadata, spec } = catalog.source;
  return {
    apiVersion: PACKAGES_VERSION,
    kind: 'PackageManifest',
    metadata: {
      name: each.name,
      namespace: namespace ?? metadata.namespace,
      labels: labelsOf(catalog),
    },
    spec: {},
    status: {
      catalogSource: metadata.name,
      catalogSourceNamespace: metadata.namespace,
      catalogSourceDisplayName: spec?.displayName,
      catalogSourcePublisher: spec?.publisher,
      packageName: each.name,
      provider: headOf(each).spec.provider,
      defaultChannel: Object.keys(each.channels)[0],
      channels: Object.entries(each.channels).map(([name, bundles]) => {
        const { csv } = bundles.at(-1)!;
        return {
          name,
          currentCSV: csv.metadata.name,
          currentCSVDesc: {
            ...csv.spec,
            annotations: csv.metadata.annotations,
            icon: undefined,
            install: undefined,
          },
          entries: bundles
            .map(bundle => ({
              name: bundle.csv.metadata.name,
              version: bundle.csv.spec.version,
            }))
            .reverse(),
        };
      }),
    },
  };
}
