import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import type { KubernetesRequestAuth } from '@backstage/plugin-kubernetes-common';
import { KubeError } from '@berth/kube';
import type { Caller } from '../../platform/access/Caller';
import type {
  HealthIn,
  HealthOfProjects,
} from '../../platform/clusters/contributions';
import type { Handlers } from '../../platform/http/createRouter';
import { readEntityRef } from '../subjects';
import { addHealthActions } from './addHealthActions';
import { Fleet } from './Fleet';
import { HealthQuery } from './HealthQuery';
import {
  watchForIncidents,
  type NotifyingServices,
} from './incidents/watchForIncidents';
import { keepHealthColumns } from './keepHealthColumns';
import { Lookout } from './Lookout';

/** The health routes, and what other features ask of health. */
export async function setUpHealth(
  given: Omit<NotifyingServices, 'fleet'> & { actions: ActionsRegistryService },
) {
  const fleet = new Fleet(given);
  const services = { ...given, fleet };
  addHealthActions(services);
  await keepHealthColumns(services);
  await watchForIncidents(services);
  const queryBy = (caller: Caller, auth?: KubernetesRequestAuth) =>
    new HealthQuery(services, caller, auth);

  const routes = {
    queryHealth({ caller, body: { auth, entityRef, subject } }) {
      const query = queryBy(caller, auth ?? {});
      return subject
        ? query.ofSubject(subject)
        : query.ofEntity(readEntityRef(entityRef));
    },
    listHealth: async visit =>
      fleet.list(await visit.anyCluster(), visit.caller, visit.query),
    listScarceQuotas: async visit =>
      fleet.scarceQuotas(await visit.anyCluster(), visit.caller, visit.query),
  } satisfies Partial<Handlers>;

  const ofProjects: HealthOfProjects = async (cluster, caller, projects) =>
    (await fleet.ofProjects(cluster, caller, projects)).map(
      ({ state, summary }) => ({ state, summary }),
    );
  const inNamespaces: HealthIn = (cluster, caller, namespaces) =>
    new Lookout(given, { cluster, caller })
      .assessSome([...new Set(namespaces)])
      .catch(error => {
        if (!(error instanceof KubeError)) throw error;
        return new Map();
      });
  return { inNamespaces, routes, fleet, queryBy, ofProjects };
}
