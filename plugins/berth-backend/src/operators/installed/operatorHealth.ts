import type { Facts, Finding, Item } from '@berth/health';
import { groupOf, type Kind, type Live } from '@berth/kube';
import {
  CSV,
  INSTALL_PLAN,
  SUBSCRIPTION,
  type Csv,
  type InstallPlan,
  type Subscription,
} from '@berth/manifests';
import {
  operatorReadPermission,
  type OperatorProblem,
} from '@berth/plugin-berth-common';
import type { Cluster } from '../../platform/clusters';
import type {
  HealthSource,
  Judgement,
} from '../../platform/clusters/contributions';
import { remembered } from '../../platform/remembered';
import { isServing } from '../olm/csvPhases';
import { isOperator, ORIGINAL_CSVS } from '../olm/watched';
import { isAboutPods } from './diagnoseCsv';
import {
  diagnoseInstallation,
  installationState,
} from './diagnoseInstallation';
import {
  awaitsApproval,
  installationsOf,
  rootOf,
  surroundingsOf,
  type Installation,
} from './installations';

const PARTS = [SUBSCRIPTION, ORIGINAL_CSVS, INSTALL_PLAN];

const byFacts = new WeakMap<Facts, Promise<Installation[]>>();

/** An operator's row is its Subscription's, or that of a CSV that has none. */
export const operatorHealth: HealthSource = async cluster =>
  (cluster.settings.selfService ? PARTS : []).map(part => ({
    ...part,
    type: 'Operator',
    permission: operatorReadPermission,
    async judge({ metadata: { uid, namespace } }: Live, facts: Facts) {
      if (
        !PARTS.every(each =>
          facts.sees(`${each.kind}.${groupOf(each.apiVersion)}`),
        )
      )
        return undefined;
      const all = await remembered(byFacts, facts, () =>
        installationsAmong(facts, cluster, namespace!),
      );
      const own = all.find(each => rootOf(each).metadata.uid === uid);
      return own && judgeOperator(own, facts);
    },
  }));

async function installationsAmong(
  { inventory }: Facts,
  cluster: Cluster,
  namespace: string,
): Promise<Installation[]> {
  const all = <T>({ apiVersion, kind }: Kind) =>
    inventory
      .all('customresources')
      .flatMap(({ object }) =>
        object.apiVersion === apiVersion && object.kind === kind
          ? [object as T]
          : [],
      );
  return installationsOf(namespace, {
    ...(await surroundingsOf(cluster, namespace)),
    subscriptions: all<Subscription>(SUBSCRIPTION).filter(
      ({ spec }) => spec?.name,
    ),
    csvs: all<Csv>(CSV).filter(isOperator),
    plans: all<InstallPlan>(INSTALL_PLAN),
  });
}

function judgeOperator(
  installation: Installation,
  { inventory, now }: Facts,
): Judgement {
  const { name, csvs, plan } = installation;
  const all = diagnoseInstallation(installation, now);
  const { level, text } = installationState(installation, all);
  const problems = all.filter(({ severity }) => severity !== 'info');
  const down = problems.find(isAboutPods);
  // A catalog that is down, or an upgrade that fails to resolve, leaves a running operator working.
  const findings = problems
    .filter(problem => !isAboutPods(problem))
    .map(problem =>
      findingOf(problem, level === 'broken' && problem.severity === 'error'),
    );
  const isServed = csvs.some(isServing);
  if (awaitsApproval(plan) && !isServed)
    findings.push({
      level: 'warning',
      title: 'Its install plan awaits approval',
      cause: `OLM does not install ${name} until ${plan!.metadata.name} is approved.`,
      nextStep:
        "Read what the plan grants on the operator's page, and approve it there.",
    });
  const { displayName = name, version } = csvs[0]?.spec ?? {};
  return {
    holds: csvs.flatMap(
      ({ metadata }): Item | [] => inventory.get(metadata.uid) ?? [],
    ),
    findings,
    lastResort: down && findingOf(down, true),
    verdict:
      isServed && csvs.length === 1
        ? undefined
        : { state: 'progressing', summary: text },
    withoutPods: { state: 'unknown', summary: 'It runs no pods' },
    version: version && `${displayName} ${version}`,
  };
}

function findingOf(
  { title, cause, remedy, evidence }: OperatorProblem,
  isBroken: boolean,
): Finding {
  const level = isBroken ? 'broken' : 'warning';
  return { level, title, cause, nextStep: remedy, evidence };
}
