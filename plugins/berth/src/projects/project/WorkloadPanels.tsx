import { Link } from '@backstage/core-components';
import { useRouteRef } from '@backstage/core-plugin-api';
import Typography from '@material-ui/core/Typography';
import { describeSchedule } from '../../applications/describeSchedule';
import { healthOf } from '../../applications/healthOf';
import { Health } from '../../layout/Health';
import { ObjectTable } from '../../layout/ObjectTable';
import { applicationsRouteRef } from '../../routes';
import { Panel } from '../../layout/Panel';
import { joined } from '../paths';
import type { ProjectProps } from './ProjectFrame';

const PANELS = [
  {
    title: 'Applications',
    kind: 'Application',
    offer: 'Deploy an application',
  },
  { title: 'Jobs', kind: 'SKIPJob', offer: 'Add a job' },
];

export function WorkloadPanels({ cluster, project }: ProjectProps) {
  const base = useRouteRef(applicationsRouteRef)();
  const { workloads, hiddenNamespaces: hidden, mayDeploy } = project;
  return (
    <>
      {PANELS.map(({ title, kind, offer }) => {
        const rows = workloads.filter(workload => workload.kind === kind);
        return (
          <Panel
            key={kind}
            title={title}
            aside={
              mayDeploy && (
                <Link
                  to={`${base}/new?${new URLSearchParams({ cluster, kind })}`}
                >
                  {offer}
                </Link>
              )
            }
          >
            {rows.length > 0 && (
              <ObjectTable<(typeof rows)[number]>
                label={title}
                rows={rows}
                pageSize={10}
                columns={{
                  Name: ({ namespace, name }) => (
                    <Link
                      to={`${base}/${joined(cluster, namespace, kind.toLowerCase(), name)}`}
                    >
                      {name}
                    </Link>
                  ),
                  Namespace: ({ namespace }) => namespace,
                  State: workload => (
                    <Health {...healthOf(workload)} detail={undefined} />
                  ),
                  ...(kind === 'SKIPJob'
                    ? {
                        Schedule: ({ schedule }) =>
                          describeSchedule(schedule) ?? schedule ?? 'Once',
                      }
                    : { Image: ({ image }) => image?.split('/').at(-1) }),
                }}
              />
            )}
            <Typography variant="body2">
              {hidden.length > 0
                ? `You may not list those in ${hidden.join(', ')}.`
                : rows.length === 0 && 'None yet.'}
            </Typography>
          </Panel>
        );
      })}
    </>
  );
}
