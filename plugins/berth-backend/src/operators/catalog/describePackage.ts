import {
  isMap,
  type PackageChannel,
  type PackageManifest,
} from '@berth/manifests';
import type {
  OperatorChannel,
  OperatorInstallMode,
  OperatorPackageDetail,
  OperatorPackageSummary,
} from '@berth/plugin-berth-common';
import { jsonMapIn } from '../../platform/lenientJson';
import {
  apisOf,
  publicApisOf,
  textIn,
  type Annotations,
} from '../olm/describedApis';

const MAX_SUMMARY = 240;
const MAX_DESCRIPTION = 100_000;

const MODES: OperatorInstallMode[] = [
  'AllNamespaces',
  'OwnNamespace',
  'SingleNamespace',
  'MultiNamespace',
];

export function defaultChannelOf({
  status,
}: PackageManifest): PackageChannel | undefined {
  const { channels = [], defaultChannel } = status;
  return channels.find(({ name }) => name === defaultChannel) ?? channels[0];
}

export function shorten(text = '', most = MAX_SUMMARY): string {
  return text.length > most ? `${text.slice(0, most - 1).trimEnd()}…` : text;
}

export function summaryOf(manifest: PackageManifest): OperatorPackageSummary {
  const { status } = manifest;
  const { displayName, version, annotations } =
    defaultChannelOf(manifest)?.currentCSVDesc ?? {};
  const categories = (annotations?.categories ?? '')
    .split(',')
    .map(name => name.trim());
  return {
    name: status.packageName,
    catalog: status.catalogSource,
    catalogNamespace: status.catalogSourceNamespace,
    catalogTitle: status.catalogSourceDisplayName || status.catalogSource,
    title: displayName || status.packageName,
    summary: shorten(annotations?.description),
    version,
    provider: status.provider?.name,
    categories: [...new Set(categories.filter(Boolean))],
    deprecation: status.deprecation?.message,
  };
}

export function detailOf(
  manifest: PackageManifest,
): Omit<OperatorPackageDetail, 'namespaces'> {
  const channel = defaultChannelOf(manifest);
  const head = channel?.currentCSVDesc ?? {};
  return {
    ...summaryOf(manifest),
    description: shorten(head.description, MAX_DESCRIPTION),
    capabilities: head.annotations?.capabilities,
    links: (head.links ?? []).flatMap(({ name, url = '' }) =>
      /^https?:\/\//i.test(url) ? { name: name || url, url } : [],
    ),
    provides: [
      ...new Set(
        publicApisOf(head, head.annotations).map(({ title }) => title),
      ),
    ],
    requires: apisOf(head, 'required').map(({ title }) => title),
    defaultChannel: channel?.name ?? '',
    channels: channelsOf(manifest),
    suggestedNamespace: suggestedNamespaceOf(head.annotations)?.name,
  };
}

export function channelsOf({ status }: PackageManifest): OperatorChannel[] {
  return (status.channels ?? []).map(channel => {
    const { name, currentCSV, currentCSVDesc: head, entries = [] } = channel;
    // Older package servers give no entries.
    const first = entries.find(entry => entry.name === currentCSV) ?? {
      name: currentCSV,
      version: head?.version,
    };
    return {
      name,
      versions: [first, ...entries.filter(entry => entry !== first)].map(
        entry => ({
          csv: entry.name,
          version: entry.version ?? entry.name,
          deprecation: entry.deprecation?.message,
        }),
      ),
      modes: MODES.filter(mode =>
        head?.installModes?.some(
          ({ type, supported }) => type === mode && supported,
        ),
      ),
      deprecation: channel.deprecation?.message,
    };
  });
}

/** The metadata of the namespace that a package proposes for itself. */
export function suggestedNamespaceOf(annotations: Annotations) {
  const key = 'operatorframework.io/suggested-namespace';
  const template = jsonMapIn(annotations?.[`${key}-template`]);
  const metadata = isMap(template?.metadata) ? template.metadata : {};
  const name = textIn(metadata.name) ?? textIn(annotations?.[key]);
  const texts = (map: unknown) =>
    isMap(map)
      ? Object.fromEntries(
          Object.entries(map).map(([each, value]) => [each, String(value)]),
        )
      : undefined;
  return name
    ? {
        name,
        labels: texts(metadata.labels),
        annotations: texts(metadata.annotations),
      }
    : undefined;
}
