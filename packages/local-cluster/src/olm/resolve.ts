import type {
  BundledCsv,
  CatalogSource,
  Csv,
  Subscription,
} from '@berth/manifests';
import {
  ownedBy,
  packagesRequiredBy,
  requiredBy,
  type Bundle,
  type OperatorPackage,
} from './bundles';

/** A CatalogSource with what its image holds; nothing, if it cannot be pulled. */
export interface Catalog {
  source: CatalogSource;
  packages?: OperatorPackage[];
}

/** A bundle to install. Without a Subscription, it is a dependency. */
export interface Choice {
  bundle: Bundle;
  catalog: CatalogSource;
  packageName: string;
  channel: string;
  subscription?: Subscription;
}

export class ResolutionError extends Error {
  constructor(
    message: string,
    readonly reason = 'ConstraintsNotSatisfiable',
  ) {
    super(message);
  }
}

const notReferenced = ({ metadata }: Csv) =>
  new ResolutionError(
    `constraints not satisfiable: clusterserviceversion ${metadata.name} exists and is not referenced by a subscription`,
  );

const nameOf = ({ csv }: Bundle) => csv.metadata.name;

/** The CSV that a Subscription has got so far. */
export function installedFor<T extends Csv>(
  { status }: Subscription,
  csvs: T[],
): T | undefined {
  const named = (name?: string) => csvs.find(csv => csv.metadata.name === name);
  return named(status?.currentCSV) ?? named(status?.installedCSV);
}

/** The next hop of every Subscription in a namespace, and what those need. One fault fails them all. */
export function resolve(
  subscriptions: Subscription[],
  csvs: Csv[],
  catalogs: Catalog[],
): Choice[] {
  const broken = catalogs.find(({ packages }) => !packages)?.source.metadata;
  if (broken) {
    throw new ResolutionError(
      `error using catalogsource ${broken.namespace}/${broken.name}: failed to list bundles: connection refused`,
      'ErrorPreventedResolution',
    );
  }
  // Once the new version's CSV exists, its Subscription no longer names the old one.
  const replaced = csvs.find(({ metadata }) =>
    csvs.some(({ spec }) => spec.replaces === metadata.name),
  );
  if (replaced) throw notReferenced(replaced);
  const choices = subscriptions.flatMap(
    subscription => nextHop(subscription, csvs, catalogs) ?? [],
  );
  // The loop also visits the dependencies that it adds.
  for (const { bundle } of choices) {
    for (const { name, kind } of requiredBy(bundle.csv)) {
      const provides = (csv: BundledCsv) =>
        ownedBy(csv).some(api => api.name === name);
      if ([...csvs, ...choices.map(each => each.bundle.csv)].some(provides))
        continue;
      const provider = heads(catalogs).find(head => provides(head.bundle.csv));
      if (!provider) {
        throw new ResolutionError(
          `constraints not satisfiable: bundle ${nameOf(bundle)} requires an operator providing an API with kind: ${kind}`,
        );
      }
      choices.push(provider);
    }
    for (const name of packagesRequiredBy(bundle.csv)) {
      if (
        subscriptions.some(({ spec }) => spec.name === name) ||
        choices.some(({ packageName }) => packageName === name)
      )
        continue;
      const provider = heads(catalogs).find(head => head.packageName === name);
      if (!provider) {
        throw new ResolutionError(
          `constraints not satisfiable: bundle ${nameOf(bundle)} requires an operator with package: ${name}`,
        );
      }
      choices.push(provider);
    }
  }
  return choices;
}

function nextHop(
  subscription: Subscription,
  csvs: Csv[],
  catalogs: Catalog[],
): Choice | undefined {
  const { name, source, sourceNamespace, startingCSV } = subscription.spec;
  const catalog = catalogs.find(
    ({ source: { metadata } }) =>
      metadata.name === source && metadata.namespace === sourceNamespace,
  );
  const { channels = {} } =
    catalog?.packages?.find(each => each.name === name) ?? {};
  const channel = subscription.spec.channel || Object.keys(channels)[0];
  const entries = Object.hasOwn(channels, channel) ? channels[channel] : [];
  const missing = (what: string) =>
    new ResolutionError(
      `constraints not satisfiable: no operators found ${what} of package ${name} in the catalog referenced by subscription ${subscription.metadata.name}`,
    );
  if (!catalog || entries.length === 0) throw missing(`in channel ${channel}`);
  const choose = (bundle: Bundle) => ({
    bundle,
    catalog: catalog.source,
    packageName: name,
    channel,
    subscription,
  });

  const installed = installedFor(subscription, csvs);
  if (installed) {
    const next = entries.findLast(({ csv: { spec } }) =>
      [spec.replaces, ...(spec.skips ?? [])].includes(installed.metadata.name),
    );
    return next && installed.status?.phase === 'Succeeded'
      ? choose(next)
      : undefined;
  }
  const versions = Object.values(channels).flat().map(nameOf);
  const leftover = csvs.find(csv => versions.includes(csv.metadata.name));
  if (leftover) throw notReferenced(leftover);
  const first = startingCSV
    ? entries.find(bundle => nameOf(bundle) === startingCSV)
    : entries.at(-1);
  if (!first) throw missing(`with name ${startingCSV} in channel ${channel}`);
  return choose(first);
}

function heads(catalogs: Catalog[]): Choice[] {
  return catalogs.flatMap(({ source, packages = [] }) =>
    packages.map(({ name, channels }) => {
      const [[channel, entries]] = Object.entries(channels);
      const bundle = entries.at(-1)!;
      return { bundle, catalog: source, packageName: name, channel };
    }),
  );
}
