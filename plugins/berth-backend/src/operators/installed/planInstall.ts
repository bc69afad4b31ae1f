import type { KubeObject } from '@berth/kube';
import {
  KINDS,
  OPERATOR_GROUP,
  SUBSCRIPTION,
  unknownKey,
  type Csv,
  type OperatorGroup,
  type PackageChannel,
  type PackageManifest,
  type Subscription,
} from '@berth/manifests';
import type {
  OperatorInstallReply,
  OperatorInstallRequest,
} from '@berth/plugin-berth-common';
import { InvalidResourceError } from '../../platform/admission/InvalidResourceError';
import {
  channelsOf,
  defaultChannelOf,
  suggestedNamespaceOf,
} from '../catalog/describePackage';
import { apisOf } from '../olm/describedApis';
import { isManual } from '../olm/subscriptions';
import {
  describeTargets,
  modesFor,
  overlap,
  targetsOfGroup,
} from '../olm/targets';

export interface InstallFacts {
  manifest: PackageManifest;
  globalNamespace: string;
  namespaceExists: boolean;
  /** These two are of the whole cluster. */
  groups: OperatorGroup[];
  subscriptions: Subscription[];
  /** Those in the install namespace. */
  csvs: Csv[];
}

function refuse(field: string, message: string): never {
  throw new InvalidResourceError([{ field, message }], message);
}

/** The objects to create, in order. Throws where OLM would fail later, and less clearly. */
export function planInstall(
  request: OperatorInstallRequest,
  facts: InstallFacts,
): Omit<OperatorInstallReply, 'objects'> & { objects: KubeObject[] } {
  const {
    namespace,
    package: { name, catalog, catalogNamespace },
  } = request;
  const { manifest } = facts;
  if (![namespace, facts.globalNamespace].includes(catalogNamespace))
    refuse(
      'namespace',
      `Catalog ${catalog} is visible only in ${catalogNamespace}; install there`,
    );

  const channels = channelsOf(manifest);
  const wanted = request.channel ?? defaultChannelOf(manifest)?.name ?? '';
  const index = channels.findIndex(each => each.name === wanted);
  if (index < 0)
    refuse(
      'channel',
      `Channel ${wanted} ${unknownKey(
        wanted,
        channels.map(each => each.name),
      )}`,
    );
  const { versions, modes, deprecation } = channels[index];
  const head = manifest.status.channels![index];
  const entry = request.version
    ? versions.find(each => each.version === request.version)
    : versions[0];
  if (!entry)
    refuse(
      'version',
      `Channel ${wanted} has no version ${request.version}; use one of ${versions.map(each => each.version).join(', ')}`,
    );

  const targets = targetsFor(request);
  const unsupported = modesFor(targets, namespace).find(
    mode => !modes.includes(mode),
  );
  if (unsupported)
    refuse(
      'mode',
      `${name} does not support ${unsupported}; it supports ${modes.join(', ') || 'no install mode'}`,
    );
  const groups = facts.groups.filter(
    group => group.metadata.namespace === namespace,
  );
  checkGroups(groups, targets, namespace);
  const neighbours = facts.subscriptions.filter(
    each => each.metadata.namespace === namespace,
  );
  if (neighbours.some(({ spec }) => spec.name === name))
    refuse('namespace', `${name} is already subscribed in ${namespace}`);
  const known = channels.flatMap(each => each.versions.map(({ csv }) => csv));
  const leftover = facts.csvs.find(({ metadata }) =>
    known.includes(metadata.name),
  );
  if (leftover)
    refuse(
      'namespace',
      `${leftover.metadata.name} is left in ${namespace} without a Subscription, and would block this one; uninstall it first`,
    );
  checkOverlap(request, targets, head, facts);

  const manual = neighbours.filter(isManual).map(({ spec }) => spec.name);
  const automatic = neighbours
    .filter(each => !isManual(each))
    .map(({ spec }) => spec.name);
  const behind = entry !== versions[0];
  const approval =
    behind || manual.length > 0 ? 'Manual' : (request.approval ?? 'Automatic');
  const warnings = [
    behind &&
      `Approval is Manual, since OLM would otherwise upgrade ${entry.version} to ${versions[0].version} at once.`,
    manual.length > 0 &&
      `Approval is Manual, since ${namespace} has a Manual Subscription (${manual.join(', ')}), and that holds for the whole namespace.`,
    approval === 'Manual' &&
      automatic.length > 0 &&
      `A Manual Subscription holds back the others in ${namespace}: upgrades of ${automatic.join(', ')} will wait for approval too.`,
    ...[
      manifest.status.deprecation?.message,
      deprecation,
      entry.deprecation,
    ].map(message => message && `Deprecated: ${message}`),
  ].flatMap(warning => warning || []);

  const suggested = suggestedNamespaceOf(head.currentCSVDesc?.annotations);
  const objects = [
    !facts.namespaceExists && {
      ...KINDS.namespace,
      metadata: suggested?.name === namespace ? suggested : { name: namespace },
    },
    // Its name is fixed, so that two installs at once cannot make two.
    groups.length === 0 && {
      ...OPERATOR_GROUP,
      metadata: { name: namespace, namespace },
      ...(targets[0] !== '' && { spec: { targetNamespaces: targets } }),
    },
    {
      ...SUBSCRIPTION,
      metadata: { name, namespace },
      spec: {
        name,
        source: catalog,
        sourceNamespace: catalogNamespace,
        channel: wanted,
        startingCSV: entry.csv,
        installPlanApproval: approval,
      },
    },
  ].flatMap(object => object || []);
  return { objects, approval, warnings };
}

function targetsFor({
  mode,
  namespace,
  targetNamespaces = [],
}: OperatorInstallRequest): string[] {
  const implied = mode === 'AllNamespaces' || mode === 'OwnNamespace';
  if (implied && targetNamespaces.length > 0)
    refuse(
      'targetNamespaces',
      `${mode} takes no target namespaces; remove them`,
    );
  if (implied) return [mode === 'AllNamespaces' ? '' : namespace];
  const targets = [...new Set(targetNamespaces)].sort();
  if (modesFor(targets, namespace)[0] !== mode)
    refuse(
      'targetNamespaces',
      mode === 'SingleNamespace'
        ? `Name one namespace other than ${namespace}`
        : 'Name two namespaces or more',
    );
  return targets;
}

function checkGroups(
  groups: OperatorGroup[],
  targets: string[],
  namespace: string,
): void {
  if (groups.length > 1)
    refuse(
      'namespace',
      `${namespace} has ${groups.length} OperatorGroups, and OLM needs exactly one; delete the others`,
    );
  if (groups.length === 0) return;
  const existing = [...new Set(targetsOfGroup(groups[0]))].sort();
  if (JSON.stringify(existing) !== JSON.stringify(targets))
    refuse(
      'mode',
      `The OperatorGroup of ${namespace} serves ${describeTargets(existing)}; choose that mode, or another namespace`,
    );
}

/** The other installation is not named, since the caller may have no right to see it. */
function checkOverlap(
  { namespace, package: { name } }: OperatorInstallRequest,
  targets: string[],
  { currentCSVDesc = {} }: PackageChannel,
  { groups, subscriptions }: InstallFacts,
): void {
  const apis = apisOf(currentCSVDesc, 'owned').map(
    api => `${api.kind}.${api.version}.${api.group}`,
  );
  for (const group of groups) {
    const { namespace: home, annotations } = group.metadata;
    if (!overlap([...targetsOfGroup(group), home], [...targets, namespace]))
      continue;
    const provided = annotations?.['olm.providedAPIs']?.split(',') ?? [];
    const shared = apis.find(api => provided.includes(api));
    if (shared)
      refuse(
        'namespace',
        `An installed operator already provides ${shared} for these namespaces; use that one, or uninstall it first`,
      );
    if (
      subscriptions.some(
        ({ metadata, spec }) =>
          metadata.namespace === home && spec.name === name,
      )
    )
      refuse(
        'namespace',
        `${name} is already subscribed for these namespaces, from another one`,
      );
  }
}
