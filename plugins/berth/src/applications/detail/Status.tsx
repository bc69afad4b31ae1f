import { hostnameTroubleOf, type HealthReport } from '@berth/health';
import type { ReactNode } from 'react';
import { Link } from '@backstage/core-components';
import { configApiRef, useApi, useRouteRef } from '@backstage/core-plugin-api';
import {
  catalogApiRef,
  entityRouteParams,
  entityRouteRef,
} from '@backstage/plugin-catalog-react';
import type { DeployableDetails } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import { useKeyedQuery } from '../../api/useQuery';
import { getAt, textAt } from '../../editor';
import { FieldList } from '../../layout/FieldList';
import { Health } from '../../layout/Health';
import { Panel } from '../../layout/Panel';
import { addressBelow } from '../../routes';
import type { DeployableProps } from '../DeployablePage';
import { describeSchedule } from '../describeSchedule';
import { healthOf } from '../healthOf';
import { Hostnames } from '../Hostnames';
import { describeReplicas } from './replicas';
import type { Rollout } from './useRollout';

/** The answer to "is it healthy, and where is it?". */
export function Status({
  address,
  details,
  rollout,
  children,
}: DeployableProps & { rollout: Rollout; children: ReactNode }) {
  const { kind, name, namespace, manifest, hostnames, schedule } = details;
  const isApp = kind === 'Application';
  const signIn = rollout.tokens.signInFor(address.cluster)?.start;
  const headline = headlineOf(details, rollout);
  const notes = [
    ...details.warnings.filter(warning => warning !== headline.detail),
    ...new Set(rollout.view?.errors.map(({ message }) => message)),
    ...(rollout.error
      ? [`Its pods are not live: ${rollout.error.message}`]
      : []),
  ];
  const facts: Record<string, ReactNode> = {
    URL: hostnames.length > 0 && <Hostnames hostnames={hostnames} />,
    'In the cluster':
      isApp && `${name}.${namespace}:${getAt(manifest, ['spec', 'port'])}`,
    Image: details.image || undefined,
    Pods: isApp && describeReplicas(getAt(manifest, ['spec', 'replicas'])),
    Schedule:
      Boolean(schedule) &&
      `${describeSchedule(schedule) ?? schedule} (${textAt(manifest, ['spec', 'cron', 'timeZone']) ?? "the cluster's time zone"})`,
    'Managed by': details.managedBy || undefined,
    Catalog: isApp && <ComponentLink name={name} namespace={namespace} />,
  };
  return (
    <Panel title="Status">
      <div role="status" aria-label="Health">
        <Health {...headline} />
      </div>
      <Box mt={2}>
        <FieldList fields={facts} />
      </Box>
      {notes.map(note => (
        <Box key={note} mb={2}>
          <Health level="warning" text="Note" detail={note} />
        </Box>
      ))}
      {signIn && (
        <Box mb={2}>
          <Button variant="outlined" onClick={signIn}>
            Sign in to the cluster to see its pods
          </Button>
        </Box>
      )}
      {children}
    </Panel>
  );
}

/** An Application's pods say most, once its spec is in force. */
function headlineOf(
  details: DeployableDetails,
  { view }: Rollout,
): HealthReport {
  const { kind, state } = details;
  if (state.phase === 'paused') {
    return {
      ...healthOf(details),
      detail:
        'Its objects stay as they are, and changes wait until it is resumed.',
    };
  }
  if (kind !== 'Application') return healthOf(details);
  if (state.phase === 'pending')
    return { level: 'waiting', text: 'Waiting for the controller' };
  if (state.phase !== 'ready' || !view?.inventory.workloads().length)
    return healthOf(details);
  // The pods can be well while the way to them is not, which only the controller sees.
  const isHeldUp = ['Degraded', 'Progressing'].includes(
    details.rollout?.health ?? '',
  );
  const isAboutHostname = view.inventory
    .all('customresources')
    .some(hostnameTroubleOf);
  return isHeldUp && (view.health.level === 'ok' || isAboutHostname)
    ? healthOf(details)
    : view.health;
}

/** The Component follows its Application by some seconds, and a link to it would be dead until then. */
function ComponentLink({
  name,
  namespace,
}: {
  name: string;
  namespace: string;
}) {
  const catalog = useApi(catalogApiRef);
  const entityRoute = useRouteRef(entityRouteRef);
  // No route ref can name a tab, since the page above it has parameters.
  const tab =
    useApi(configApiRef).getOptionalString('berth.paths.kubernetesTab') ??
    'kubernetes';
  const load = async () =>
    (
      await catalog.getEntities({
        filter: [
          {
            kind: 'Component',
            'metadata.name': name,
            'metadata.namespace': namespace,
          },
          // A registered one takes the place of the catalog module's.
          {
            kind: 'Component',
            'metadata.annotations.backstage.io/kubernetes-id': name,
            'metadata.annotations.backstage.io/kubernetes-namespace': namespace,
          },
        ],
        fields: ['kind', 'metadata.name', 'metadata.namespace'],
      })
    ).items[0];
  const { value: found } = useKeyedQuery(['component', namespace, name], load, {
    isFinal: entity => Boolean(entity),
  });
  if (!found) return <>No Component found</>;
  return (
    <Link
      to={addressBelow(
        entityRoute(entityRouteParams(found)),
        tab.split('/').filter(Boolean),
      )}
    >
      Kubernetes tab
    </Link>
  );
}
