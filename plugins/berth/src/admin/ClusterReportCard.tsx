import { InfoCard } from '@backstage/core-components';
import type { HealthReport } from '@berth/health';
import type { ClusterReport } from '@berth/plugin-berth-common';
import Accordion from '@material-ui/core/Accordion';
import AccordionDetails from '@material-ui/core/AccordionDetails';
import AccordionSummary from '@material-ui/core/AccordionSummary';
import Box from '@material-ui/core/Box';
import Typography from '@material-ui/core/Typography';
import ExpandIcon from '@material-ui/icons/ExpandMore';
import { Health } from '../layout/Health';
import { ObjectTable, type ObjectTableProps } from '../layout/ObjectTable';
import { Muted } from '../layout/Prose';
import { describeImpersonation } from './describeImpersonation';
import { healthOf } from './healthOf';

const CACHE_STATES: Record<
  ClusterReport['caches'][number]['state'],
  HealthReport
> = {
  starting: { level: 'waiting', text: 'Filling' },
  synced: { level: 'ok', text: 'In sync' },
  absent: { level: 'waiting', text: 'Not served' },
  failing: { level: 'broken', text: 'Out of touch' },
};

export function ClusterReportCard({ report }: { report: ClusterReport }) {
  const {
    name,
    title,
    version,
    selfService,
    leader,
    impersonation,
    missingRights,
    controllers,
    apis,
    caches,
  } = report;
  const facts = [
    title && name,
    version && `Kubernetes ${version}`,
    `Self-service is ${selfService ? 'on' : 'off'}`,
  ];
  const plans = controllers.flatMap(controller =>
    controller.plans.map(plan => ({ ...plan, controller: controller.name })),
  );
  const planCount = controllers.reduce(
    (sum, controller) => sum + controller.planCount,
    0,
  );
  return (
    <Box mb={3} component="section" aria-label={`Cluster ${name}`}>
      <InfoCard
        title={title ?? name}
        subheader={facts.filter(Boolean).join(' · ')}
        titleTypographyProps={{ component: 'h2' }}
      >
        <Box mb={2}>
          <Health {...healthOf(report, Date.now())} />
          {leader && (
            <Muted>
              The leader is{' '}
              {leader.isThisReplica ? 'this replica' : 'another replica'}, on{' '}
              {leader.host}.
            </Muted>
          )}
          {impersonation && (
            <Muted>{describeImpersonation(impersonation)}</Muted>
          )}
        </Box>
        {missingRights.length > 0 && (
          <Box mb={2}>
            <ObjectTable
              label="Missing rights"
              rows={missingRights}
              byPlace
              columns={{
                'Missing right': ({ verbs, resource }) =>
                  `${verbs.join(', ')} ${resource}`,
                Where: ({ namespace }) => namespace ?? 'All namespaces',
                'Needed by': ({ neededBy }) => neededBy.join(', '),
              }}
            />
          </Box>
        )}
        {impersonation && (
          <Detail
            title={`Project members whose roles do not work in the portal: ${impersonation.unlistedCount}`}
            label="Members that the chart does not list"
            rows={impersonation.unlisted}
            columns={{
              Member: member => member.name,
              Project: ({ project }) => project,
              'Add it to the chart’s': ({ kind }) =>
                `selfService.impersonate.${kind === 'User' ? 'users' : 'groups'}`,
            }}
          />
        )}
        <Detail
          title={`Controllers: ${controllers.length} in this install`}
          label="Controllers"
          rows={controllers}
          columns={{
            Controller: controller => controller.name,
            Mode: ({ mode }) =>
              mode === 'active' ? 'Active' : 'Observes only',
            'In its queue': ({ depth }) => depth,
          }}
        />
        <Detail
          title={`Observed only: ${planCount} would change`}
          label="What would change"
          rows={plans}
          columns={{
            Controller: plan => plan.controller,
            Resource: plan => plan.resource,
            Change: plan => plan.summary,
          }}
        />
        <Detail
          title={`APIs: ${apis.filter(({ served }) => served).length} of the ${apis.length} kinds that Berth can use are served`}
          label="APIs"
          rows={[...apis].sort((a, b) => Number(a.served) - Number(b.served))}
          columns={{
            Kind: api => api.kind,
            API: api => api.apiVersion,
            State: ({ served }) => (
              <Health
                {...(served
                  ? { level: 'ok', text: 'Served' }
                  : CACHE_STATES.absent)}
              />
            ),
          }}
        />
        <Detail
          title={`Caches: ${caches.filter(({ state }) => state === 'failing').length} of ${caches.length} are out of touch`}
          label="Caches"
          rows={caches}
          columns={{
            Kind: cache => cache.kind,
            Where: ({ namespace }) => namespace ?? 'All namespaces',
            State: ({ state, problem }) => (
              <Health {...CACHE_STATES[state]} detail={problem} />
            ),
            Confirmed: ({ ageMs }) =>
              ageMs === undefined
                ? 'Never'
                : `${Math.round(ageMs / 1000)} s ago`,
          }}
        />
      </InfoCard>
    </Box>
  );
}

function Detail<Row extends object>({
  title,
  ...table
}: { title: string } & ObjectTableProps<Row>) {
  if (table.rows.length === 0) return null;
  return (
    <Accordion variant="outlined" TransitionProps={{ unmountOnExit: true }}>
      <AccordionSummary expandIcon={<ExpandIcon />}>
        <Typography variant="body2" component="span">
          {title}
        </Typography>
      </AccordionSummary>
      <AccordionDetails>
        <ObjectTable byPlace {...table} />
      </AccordionDetails>
    </Accordion>
  );
}
