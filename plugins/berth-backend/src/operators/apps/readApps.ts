import type { BasicPermission } from '@backstage/plugin-permission-common';
import { inBatches, keyOf, refOf, type Kind, type Live } from '@berth/kube';
import {
  operatorAppDeletePermission,
  operatorAppUpdatePermission,
  type Health,
  type OperatorApp,
  type OperatorAppDetail,
  type OperatorTroubleshooting,
  type PartialPage,
} from '@berth/plugin-berth-common';
import type { Cluster } from '../../platform/clusters';
import type { HealthIn } from '../../platform/clusters/contributions';
import { managerOf } from '../../platform/editing/gitOps';
import { pageOf } from '../../platform/http/paging';
import type { Visit, VisitTo } from '../../platform/http/Visit';
import { inNamespace, kubectl } from '../kubectl';
import { noteIn } from '../noteIn';
import { covers } from '../olm/targets';
import { appState, hasNoStatus, isOverdue } from './appState';
import { editableApp } from './editable';
import { eventsOf } from './eventsOf';
import { berthMayWatch, listObjects } from './listObjects';
import { distinct, offerFor, offersIn, type Offer } from './offers';
import { ownedObjects } from './ownedObjects';
import { Passwords } from './Passwords';
import { checkHealth, checkOperator, runChecks, type Case } from './runChecks';
import { readHistory } from './specHistory';
import { findApp } from './writeApp';

const COMPONENT_LABEL = 'backstage.io/kubernetes-id';
/** Kinds that are read at once for one request. */
const BATCH = 8;

export async function listApps(
  visit: VisitTo<'listOperatorApps'>,
  healthIn: HealthIn,
): Promise<PartialPage<OperatorApp>> {
  const { cluster, namespace } = visit;
  const offers = await offersIn(cluster);
  const only = visit.query.kind;
  const kinds = distinct(offers).filter(
    ({ summary }) => !only || summary.name === only,
  );
  const unread: string[] = [];
  const read = async ({ summary }: Offer) => {
    const list = async () =>
      visit.query.unwatched && (await hasHealth(cluster, summary))
        ? []
        : listObjects(visit, summary, namespace);
    const objects = await list().catch(noteIn(unread, summary.kind));
    return objects.map(live => ({ live, name: summary.name }));
  };
  const lists = await inBatches(kinds, BATCH, read);

  const { items, total } = pageOf(lists.flat(), visit.query, {
    keyOf: ({ live }) => `${keyOf(live.metadata)} ${live.kind}`,
  });
  const healths = await healthIn(
    cluster,
    visit.caller,
    items.flatMap(({ live }) => live.metadata.namespace ?? []),
  );
  return {
    items: items.map(({ live, name }) =>
      summaryOf(
        live,
        offerFor(offers, name, live.metadata.namespace)!,
        healths.get(live.metadata.namespace ?? '')?.find(refOf(live)),
      ),
    ),
    total,
    unread,
  };
}

async function hasHealth(cluster: Cluster, kind: Kind): Promise<boolean> {
  const resource = await cluster.client.discovery.find(kind);
  return Boolean(resource?.namespaced) && berthMayWatch(cluster, resource!);
}

export async function readApp(
  visit: Visit,
  healthIn: HealthIn,
): Promise<OperatorAppDetail> {
  const { caller, cluster, client } = visit;
  const { live, offer } = await findApp(visit);
  const ref = refOf(live);
  const { owned, unread, objects } = await ownedObjects(visit, live, offer);
  const places = [live, ...objects].flatMap(
    ({ metadata }) => metadata.namespace ?? [],
  );
  const healths = await healthIn(cluster, caller, places);
  const uids = objects.map(({ metadata }) => metadata.uid);
  // Health has no row for a kind that Berth may not watch, or that has no namespace.
  const ofParts = [...healths.values()].flatMap(
    each => each.ofObjects(uids) ?? [],
  );
  const health =
    healths.get(ref.namespace ?? '')?.find(ref) ??
    ofParts.find(({ state }) => state === 'degraded') ??
    ofParts[0];
  const subject = { ...ref, uid: live.metadata.uid, offer };
  const events = await eventsOf(client, subject).catch(
    noteIn(unread, 'Events'),
  );
  const may = async (verb: string, permission: BasicPermission) =>
    (await visit.permits(permission)) && caller.may(cluster, { ...ref, verb });
  const passwords = new Passwords(live, offer);
  const shown = { ...live, spec: passwords.spec };
  return {
    ...summaryOf(live, offer, health),
    manifest: { ...editableApp.manifestOf(shown) },
    revision: editableApp.versionOf(live),
    managedBy: managerOf(live),
    status: passwords.status,
    statusDescriptors: offer.statusDescriptors,
    events: events.map(event => ({
      ...event,
      message: passwords.scrub(event.message),
    })),
    owned: owned.map(each => ({ ...each, state: passwords.scrub(each.state) })),
    history: readHistory(shown, passwords.paths),
    troubleshooting: passwords.scrub(
      await troubleshoot(visit, live, subject, health),
    ),
    unread,
    watched: await berthMayWatch(cluster, await client.discovery.require(ref)),
    may: {
      edit: await may('update', operatorAppUpdatePermission),
      delete: await may('delete', operatorAppDeletePermission),
    },
  };
}

function summaryOf(live: Live, offer: Offer, health?: Health): OperatorApp {
  const { summary, statusDescriptors, targets } = offer;
  const passwords = new Passwords(live, offer);
  const shown = { ...live, status: passwords.status };
  const { name, namespace, labels, creationTimestamp } = live.metadata;
  return {
    name,
    namespace,
    kind: live.kind,
    kindName: summary.name,
    operator: covers(targets, namespace) ? summary.operator?.title : undefined,
    component: labels?.[COMPONENT_LABEL],
    createdAt: creationTimestamp ?? undefined,
    state: passwords.scrub(
      appState(shown, statusDescriptors, Date.now(), health),
    ),
  };
}

/** Runs when its health is degraded, a status is overdue, or the operator is down, which leaves any status out of date. */
async function troubleshoot(
  visit: Visit,
  live: Live,
  subject: Case & { offer: Offer },
  health: Health | undefined,
): Promise<OperatorTroubleshooting | undefined> {
  const own = checkHealth(subject, health);
  if (
    !own.problem &&
    !isOverdue(live, Date.now()) &&
    !(await checkOperator(visit, subject)).problem
  )
    return undefined;
  const { checks, cause, warning } = await runChecks(visit, subject);
  const problem = cause ?? own.problem ?? warning;
  if (!problem && !hasNoStatus(live)) return undefined;
  return {
    problem: problem ?? {
      severity: 'info',
      title: 'It has no status, and no check finds a fault',
      cause:
        'Some kinds never get one. Otherwise the operator has passed it over.',
      remedy:
        "Retry, which has the operator look at it again, or read the operator's log.",
      command: kubectl`describe ${subject.offer.summary.name} ${subject.name} ${inNamespace(subject.namespace)}`,
    },
    checks: [...checks, own.check],
  };
}
