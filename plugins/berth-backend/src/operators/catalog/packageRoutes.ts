import { PACKAGE_MANIFEST, SUBSCRIPTION } from '@berth/manifests';
import type {
  OperatorPackageDetail,
  OperatorPackagePage,
} from '@berth/plugin-berth-common';
import { within } from '../../platform/caching/within';
import type { Handlers } from '../../platform/http/createRouter';
import { pageOf } from '../../platform/http/paging';
import type { Visit, VisitTo } from '../../platform/http/Visit';
import { noteIn } from '../noteIn';
import { modesFor, targetsOfGroup } from '../olm/targets';
import { globalNamespaceOf, operatorGroupsIn } from '../olm/watched';
import { detailOf } from './describePackage';
import type { Package, Packages } from './Packages';
import {
  managedNamespaces,
  noSuchPackage,
  requireSource,
  visibleCatalogs,
} from './visibleCatalogs';

/** A slower catalog is reported, and shows on a later call. */
const LIST_MS = 8_000;

export function packageRoutes(packages: Packages) {
  return {
    listOperatorPackages: visit => listPackages(visit, packages),
    getOperatorPackage: async visit =>
      describe(visit, await requirePackage(visit, packages)),
    getOperatorPackageIcon: async visit =>
      packages.iconOf(
        visit.cluster,
        (await requirePackage(visit, packages)).summary,
      ),
  } satisfies Partial<Handlers>;
}

async function listPackages(
  visit: VisitTo<'listOperatorPackages'>,
  packages: Packages,
): Promise<OperatorPackagePage> {
  const unread: string[] = [];
  const lists = await Promise.all(
    (await visibleCatalogs(visit, PACKAGE_MANIFEST)).map(source =>
      within(
        LIST_MS,
        'The package server',
        packages.of(visit.cluster, source),
      ).then(
        found => [...found.values()],
        noteIn(unread, `Catalog ${source.metadata.name}`),
      ),
    ),
  );
  const all = lists.flat();
  const { category, catalog } = visit.query;
  const catalogOf = ({ summary }: Package) =>
    `${summary.catalogNamespace}/${summary.catalog}`;
  const { items, total } = pageOf(
    all.filter(
      each =>
        (!category || each.summary.categories.includes(category)) &&
        (!catalog || catalogOf(each) === catalog),
    ),
    visit.query,
    {
      keyOf: each =>
        `${each.summary.title.toLowerCase()} ${each.summary.name} ${catalogOf(each)}`,
      textOf: ({ text }) => text,
    },
  );
  return {
    items: items.map(({ summary }) => summary),
    total,
    categories: [
      ...new Set(all.flatMap(({ summary }) => summary.categories)),
    ].sort(),
    unread,
  };
}

async function requirePackage(
  visit: Visit,
  packages: Packages,
): Promise<Package> {
  const { name, catalog, catalogNamespace } = visit.params;
  const ref = { name, catalog, catalogNamespace };
  const source = await requireSource(visit, ref);
  const found = (await packages.of(visit.cluster, source)).get(name);
  if (!found) throw noSuchPackage(ref);
  return found;
}

async function describe(
  visit: Visit,
  { manifest, summary }: Package,
): Promise<OperatorPackageDetail> {
  const global =
    summary.catalogNamespace === (await globalNamespaceOf(visit.cluster));
  const writable = await managedNamespaces(visit, SUBSCRIPTION);
  const modes = new Map(
    (await operatorGroupsIn(visit.cluster)).map(group => [
      group.metadata.namespace,
      modesFor(targetsOfGroup(group), group.metadata.namespace).at(0),
    ]),
  );
  return {
    ...detailOf(manifest),
    namespaces: writable
      .filter(name => global || name === summary.catalogNamespace)
      .map(name => ({ name, mode: modes.get(name) })),
  };
}
