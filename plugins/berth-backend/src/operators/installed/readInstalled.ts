import { NotFoundError } from '@backstage/errors';
import { keyOf, refOf, type Kind } from '@berth/kube';
import { CSV, INSTALL_PLAN, SUBSCRIPTION } from '@berth/manifests';
import {
  operatorManagePermission,
  type InstalledOperator,
  type InstalledOperatorDetail,
  type ItemPage,
  type OperatorProblem,
} from '@berth/plugin-berth-common';
import { gt, valid } from 'semver';
import { within } from '../../platform/caching/within';
import type { HealthIn } from '../../platform/clusters/contributions';
import { pageOf } from '../../platform/http/paging';
import type { Visit } from '../../platform/http/Visit';
import { channelsOf } from '../catalog/describePackage';
import type { Package, Packages } from '../catalog/Packages';
import { providedBy, requiredBy } from '../olm/dependencies';
import { initialResourceOf, publicApisOf } from '../olm/describedApis';
import { isManual, packageRefOf, sourceOf } from '../olm/subscriptions';
import { targetsOfCsv, targetsOfGroup } from '../olm/targets';
import { csvsIn, hasOlm, subscriptionsIn } from '../olm/watched';
import { describePlan } from '../plans/describePlan';
import { readBundle } from '../plans/readBundle';
import { diagnoseStalePlan } from '../plans/staleness';
import {
  diagnoseInstallation,
  installationState,
} from './diagnoseInstallation';
import {
  awaitsApproval,
  installationsIn,
  rootOf,
  type Installation,
} from './installations';

/** The page does without upgrades rather than wait for the package server. */
const PACKAGE_MS = 2_000;

export interface InstalledSources {
  packages: Packages;
  healthIn: HealthIn;
}

export async function listInstalled(
  visit: Visit,
  sources: InstalledSources,
): Promise<ItemPage<InstalledOperator>> {
  const subscriptions = await subscriptionsIn(visit.cluster);
  const csvs = await csvsIn(visit.cluster);
  const all = await visibleIn(
    visit,
    [...subscriptions, ...csvs].map(({ metadata }) => metadata.namespace),
  );
  const { items, total } = pageOf<Installation>(all, visit.query, {
    keyOf,
    textOf: each => `${keyOf(each)} ${each.csvs[0]?.spec.displayName ?? ''}`,
  });
  const examined = await examine(visit, sources, items);
  return { total, items: examined.map(({ summary }) => summary) };
}

export async function readInstalled(
  visit: Visit,
  sources: InstalledSources,
): Promise<InstalledOperatorDetail> {
  const { caller, cluster, params } = visit;
  const namespace = visit.namespace!;
  const all = await visibleIn(visit, [namespace]);
  const installation = all.find(({ name }) => name === params.name);
  if (!installation)
    throw new NotFoundError(
      `There is no operator ${params.name} in ${namespace}, or you may not see it`,
    );

  const {
    csvs: [csv],
    plan,
    neighbours,
  } = installation;
  const [{ summary, found, problems, isStale }] = await examine(
    visit,
    sources,
    [installation],
  );
  const { spec = {}, metadata: { annotations } = {} } = csv ?? {};
  const others = all.filter(other => other !== installation);
  const manages = await visit.permits(operatorManagePermission);
  const may = async (verb: string, kind: Kind) =>
    manages && caller.may(cluster, { ...kind, verb, namespace });
  return {
    ...summary,
    csv: csv?.metadata.name,
    problems,
    plan: plan && {
      ...(await describePlan(plan, installation, ref =>
        readBundle(visit, ref),
      )),
      stale: isStale,
    },
    channels: found ? channelsOf(found.manifest) : [],
    provides: [
      ...new Map(
        publicApisOf(spec, annotations).map(({ name, title, kind }) => [
          name,
          {
            name,
            title,
            initial: initialResourceOf(annotations)?.kind === kind,
          },
        ]),
      ).values(),
    ],
    automaticNeighbours: neighbours
      .filter(each => !isManual(each))
      .map(({ metadata }) => metadata.name),
    neededBy: others
      .filter(other => dependsOn(other, installation))
      .map(({ name }) => name),
    needs: others
      .filter(other => dependsOn(installation, other))
      .map(({ name }) => name),
    may: {
      change: await may('patch', SUBSCRIPTION),
      approve: await may('patch', INSTALL_PLAN),
      uninstall:
        (await may('delete', SUBSCRIPTION)) && (await may('delete', CSV)),
    },
  };
}

async function examine(
  visit: Visit,
  { packages, healthIn }: InstalledSources,
  installations: Installation[],
) {
  const namespaces = installations.map(({ namespace }) => namespace);
  const healths = await healthIn(visit.cluster, visit.caller, namespaces);
  return Promise.all(
    installations.map(async installation => {
      const root = rootOf(installation);
      const health = healths.get(installation.namespace)?.find(refOf(root));
      const podFault = health?.problems.find(
        ({ level, object }) =>
          level === 'broken' && object.uid !== root.metadata.uid,
      );
      const found = await packageOf(visit, packages, installation);
      const stale = await stalenessOf(visit, packages, installation);
      const problems = diagnoseInstallation(installation, Date.now(), {
        stale,
        podFault,
      });
      const summary = summaryOf(installation, found, problems);
      // OLM counts a Deployment without replicas as available.
      if (health?.state === 'suspended')
        summary.state = {
          level: 'warning',
          text: 'Stopped',
          detail: health.summary,
        };
      return { summary, found, problems, isStale: stale.length > 0 };
    }),
  );
}

function dependsOn(dependent: Installation, provider: Installation): boolean {
  const provided = provider.csvs.flatMap(providedBy);
  return dependent.csvs
    .flatMap(requiredBy)
    .some(need => provided.includes(need));
}

/** A plan is for every Subscription that names it, so a neighbour's switch of channel spoils it too. */
export async function stalenessOf(
  visit: Visit,
  packages: Packages,
  {
    plan,
    subscription,
    neighbours,
    catalogs,
  }: Pick<Installation, 'plan' | 'subscription' | 'neighbours' | 'catalogs'>,
): Promise<OperatorProblem[]> {
  if (!subscription || !awaitsApproval(plan)) return [];
  const problems = await Promise.all(
    [subscription, ...neighbours].map(async each => {
      const found = await packageOf(visit, packages, {
        subscription: each,
        catalogs,
      });
      return diagnoseStalePlan(plan, each, found?.manifest) ?? [];
    }),
  );
  return problems.flat();
}

/** An installation is made of three kinds, and the caller must be allowed to list them all. */
async function visibleIn(
  { caller, cluster }: Visit,
  candidates: string[],
): Promise<Installation[]> {
  if (!(await hasOlm(cluster))) return [];
  let allowed = new Set<string | undefined>(candidates);
  for (const kind of [SUBSCRIPTION, CSV, INSTALL_PLAN])
    allowed = await caller.namespacesWith(
      cluster,
      { ...kind, verb: 'list' },
      allowed,
    );
  return (
    await Promise.all(
      [...allowed].map(namespace => installationsIn(cluster, namespace!)),
    )
  ).flat();
}

async function packageOf(
  { cluster }: Visit,
  packages: Packages,
  { subscription, catalogs }: Pick<Installation, 'subscription' | 'catalogs'>,
): Promise<Package | undefined> {
  const source = subscription && sourceOf(catalogs, packageRefOf(subscription));
  if (!source) return undefined;
  return within(
    PACKAGE_MS,
    'The package server',
    packages.of(cluster, source),
  ).then(
    found => found.get(subscription.spec.name),
    () => undefined,
  );
}

function summaryOf(
  installation: Installation,
  found: Package | undefined,
  problems: OperatorProblem[],
): InstalledOperator {
  const { name, namespace, subscription, csvs, groups } = installation;
  const csv = csvs.at(0);
  const channel =
    subscription?.spec.channel || found?.manifest.status.defaultChannel;
  const head =
    found &&
    channelsOf(found.manifest).find(each => each.name === channel)?.versions[0];
  return {
    name,
    namespace,
    title: csv?.spec.displayName || found?.summary.title || name,
    version: csv?.spec.version,
    targets: csv ? targetsOfCsv(csv) : groups.flatMap(targetsOfGroup),
    subscription: subscription && {
      package: packageRefOf(subscription),
      channel,
      approval: isManual(subscription) ? 'Manual' : 'Automatic',
    },
    upgrade:
      csv && head && isNewer(head.version, csv.spec.version)
        ? head.version
        : undefined,
    state: installationState(installation, problems),
  };
}

/** The head of another channel may be older than what is installed, and OLM never downgrades. */
function isNewer(version: string, installed = '0.0.0'): boolean {
  return Boolean(valid(version) && valid(installed) && gt(version, installed));
}
