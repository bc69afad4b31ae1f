import { replicasOf, type Item } from '@berth/health';
import { groupOf, messageOf, splitKey } from '@berth/kube';
import { KINDS } from '@berth/manifests';
import type {
  Health,
  OperatorProblem,
  OperatorTroubleshooting,
} from '@berth/plugin-berth-common';
import type { Visit } from '../../platform/http/Visit';
import {
  deploymentsOf,
  diagnoseCsv,
  unavailableProblem,
} from '../installed/diagnoseCsv';
import { inNamespace, kubectl } from '../kubectl';
import { covers } from '../olm/targets';
import { watched } from '../olm/watched';
import { eventSelector, eventsOf, type Subject } from './eventsOf';
import type { Offer } from './offers';

type Check = OperatorTroubleshooting['checks'][number];
type Outcome = Pick<Check, 'result' | 'finding'> & {
  problem?: OperatorProblem;
};

/** An instance, which need not exist. Without an offer, no operator provides its kind. */
export interface Case extends Subject {
  apiVersion: string;
  offer: Offer | undefined;
}

interface Checked {
  check: Check;
  problem?: OperatorProblem;
}

/** `cause` is why no instance could work, and `warning` what was said of this one. */
export async function runChecks(visit: Visit, subject: Case) {
  const [events, api, operator] = await Promise.all(
    [checkEvents, checkApi, checkOperator].map(check => check(visit, subject)),
  );
  return {
    checks: [events.check, api.check, operator.check],
    cause: api.problem ?? operator.problem,
    warning: events.problem,
  };
}

async function run(
  title: string,
  command: string,
  look: () => Promise<Outcome>,
): Promise<Checked> {
  const { problem, ...outcome } = await look().catch((error): Outcome => ({
    result: 'unknown',
    finding: messageOf(error),
  }));
  return {
    check: { title, command, ...outcome },
    problem: problem && { command, ...problem },
  };
}

const failed = (problem: Omit<OperatorProblem, 'severity'>): Outcome => ({
  result: 'failed',
  finding: problem.cause,
  problem: { ...problem, severity: 'error' },
});

function checkEvents(visit: Visit, subject: Case): Promise<Checked> {
  const command = kubectl`get events --field-selector ${eventSelector(subject)} --sort-by=.metadata.creationTimestamp ${inNamespace(subject.namespace)}`;
  return run('Events for the object', command, async () => {
    const events = await eventsOf(visit.client, subject);
    const last = events.findLast(({ warning }) => warning);
    if (!last)
      return {
        result: 'passed',
        finding: events.length > 0 ? 'None is a warning.' : 'There are none.',
      };
    return failed({
      title: 'The operator reports a fault',
      cause: `${last.reason}: ${last.message}`,
      remedy: 'Mend what the event names, then retry.',
    });
  });
}

function checkApi(
  { cluster }: Visit,
  { apiVersion, kind }: Case,
): Promise<Checked> {
  const command = kubectl`api-resources ${`--api-group=${groupOf(apiVersion)}`}`;
  return run('The API is served', command, async () => {
    cluster.client.discovery.forget(apiVersion);
    if (await cluster.client.discovery.find({ apiVersion, kind }))
      return {
        result: 'passed',
        finding: `The cluster serves ${kind} in ${apiVersion}.`,
      };
    // The caller may have made the name up, so it is not kept.
    cluster.client.discovery.forget(apiVersion);
    return failed({
      title: 'The API is not served',
      cause: `The cluster does not serve ${kind} in ${apiVersion}: its CRD is missing or not established yet.`,
      remedy:
        'Wait for the install to finish, or have the operator installed again, then retry.',
    });
  });
}

/** What the rules found in the instance and in all that it owns. */
export function checkHealth(
  { namespace }: Case,
  health: Health | undefined,
): Checked {
  const title = 'What it owns works';
  const fault = health?.problems.find(({ level }) => level === 'broken');
  if (!fault) {
    const works = health?.state === 'healthy' || health?.state === 'suspended';
    return {
      check: {
        title,
        result: works ? 'passed' : 'unknown',
        finding: `${health?.summary ?? 'It owns no workload that you may see'}.`,
        command: kubectl`get pods ${inNamespace(namespace)}`,
      },
    };
  }
  const { object, cause, nextStep: remedy, evidence } = fault;
  const type = [object.kind.toLowerCase(), groupOf(object.apiVersion)];
  const command = kubectl`describe ${type.filter(Boolean).join('.')} ${object.name} ${inNamespace(object.namespace)}`;
  return {
    check: { title, result: 'failed', finding: cause, command },
    problem: {
      severity: 'error',
      title: fault.title,
      cause,
      remedy,
      evidence,
      command,
    },
  };
}

/** It tells no more of an operator in another namespace than OLM's copy of its CSV would. */
export function checkOperator(
  { cluster }: Pick<Visit, 'cluster'>,
  { offer, kind, namespace }: Pick<Case, 'offer' | 'kind' | 'namespace'>,
): Promise<Checked> {
  const { csv, deployment, targets = [] } = offer ?? {};
  const listed = deployment ? splitKey(deployment) : undefined;
  const command = listed
    ? kubectl`get deployment ${listed.name} ${inNamespace(listed.namespace)}`
    : kubectl`get ${offer && !csv ? ['deployments', '--all-namespaces'] : ['csv', ...inNamespace(namespace)]}`;
  return run('The operator is ready', command, async () => {
    if (!offer) {
      return failed({
        title: 'No operator provides this kind',
        cause: `No installed operator owns ${kind}.`,
        remedy: 'Install its operator from the Operators page, then retry.',
      });
    }
    if (!covers(targets, namespace)) {
      return failed({
        title: 'The operator does not watch this namespace',
        cause: `An operator for ${kind} is installed, but its OperatorGroup leaves out ${namespace}.`,
        remedy: `Install it for ${namespace} too, or use a namespace that it serves.`,
      });
    }
    if (csv && !offer.usable) {
      return failed(
        diagnoseCsv(csv, { now: Date.now() }) ?? {
          title: 'The operator is not ready yet',
          cause: `${csv.metadata.name} is ${csv.status?.phase || 'new'}.`,
          remedy: 'Wait for it to succeed.',
        },
      );
    }
    const home = csv?.metadata.namespace ?? listed?.namespace;
    if (!home) {
      return {
        result: 'unknown',
        finding:
          "The config does not name this kind's operator, so look at its Deployment yourself.",
      };
    }
    // A CSV's phase trails its Deployment.
    const deployments = await watched(cluster, KINDS.deployment);
    const down = (csv ? deploymentsOf(csv) : [listed!.name]).filter(name => {
      const object = deployments.get(name, home) as
        Item<'deployments'>['object'] | undefined;
      return !object || replicasOf({ type: 'deployments', object }).ready === 0;
    });
    return down.length > 0
      ? failed(unavailableProblem(down, home))
      : {
          result: 'passed',
          finding: `${csv?.metadata.name ?? deployment} is running.`,
        };
  });
}
