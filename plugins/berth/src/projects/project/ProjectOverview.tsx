import { Link } from '@backstage/core-components';
import { PAAS } from '@berth/manifests';
import type { ProjectDetails } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import { useQuery } from '../../api/useQuery';
import { EnvironmentGrid } from '../../delivery/EnvironmentGrid';
import { PullRequestTable } from '../../delivery/PullRequestTable';
import { describeSync } from '../../delivery/wording';
import { HealthPanel } from '../../health/HealthPanel';
import { useHealth } from '../../health/useHealth';
import { HistoryPanel } from '../../history/HistoryPanel';
import { Buttons } from '../../layout/Buttons';
import { Columns } from '../../layout/Columns';
import { Health } from '../../layout/Health';
import { Lines, onePerLine } from '../../layout/Lines';
import { Notice } from '../../layout/Notice';
import { ObjectTable } from '../../layout/ObjectTable';
import { Panel } from '../../layout/Panel';
import { Muted, Prose } from '../../layout/Prose';
import { usePages } from '../paths';
import { RequestTable } from '../request/RequestTable';
import { AccessPanel } from './AccessPanel';
import { DeleteDialog } from './DeleteDialog';
import { OwnerDialog } from './OwnerDialog';
import type { ProjectProps } from './ProjectFrame';
import { QuotaPanel } from './QuotaPanel';
import { RunningPanel } from './RunningPanel';

export function ProjectOverview(props: ProjectProps) {
  const { cluster, project } = props;
  const { name, attention, change, changeOwner, openRequest } = project;
  const pages = usePages();
  const health = useHealth({ subject: { cluster, ...PAAS, name } });

  const facts = [
    project.owner ? `Owned by ${project.owner}.` : 'No group owns it.',
    project.protected && 'Protected from deletion.',
    project.managedBy && `${project.managedBy} manages it from Git.`,
  ];
  return (
    <>
      <Box mb={2}>
        <HealthPanel health={health}>
          {attention
            .filter(({ inHealth }) => !inHealth)
            .map(({ level, title, detail }, index) => (
              <div key={index}>
                <Health level={level} text={title} detail={detail} />
              </div>
            ))}
          <Prose>{facts.filter(Boolean).join(' ')}</Prose>
          <Buttons
            buttons={[
              {
                label: 'Request a change',
                ability: change,
                to: `${pages.project(cluster, name)}/edit`,
              },
              {
                label: 'Secrets and config',
                ability: { allowed: true },
                to: `${pages.project(cluster, name)}/config`,
              },
              {
                label: 'Delete',
                ability: change,
                dialog: onClose => (
                  <DeleteDialog {...props} onClose={onClose} />
                ),
              },
              ...(changeOwner
                ? [
                    {
                      label: 'Change owner',
                      ability: changeOwner,
                      dialog: (onClose: () => void) => (
                        <OwnerDialog {...props} onClose={onClose} />
                      ),
                    },
                  ]
                : []),
            ]}
          />
        </HealthPanel>
      </Box>
      {openRequest && (
        <Notice severity="info" title="A request for this project is open">
          <Link
            to={pages.request(cluster, openRequest)}
            color="inherit"
            underline="always"
          >
            Show the request
          </Link>
        </Notice>
      )}
      <Columns
        main={
          <>
            <RunningPanel {...props} tokens={health.tokens} />
            <EnvironmentGrid query={{ project: name }} />
            <PullRequestTable cluster={cluster} query={{ project: name }} />
            <QuotaPanel budgets={project.budgets} />
            <HistoryPanel sources={[{ cluster, project: name }]} />
            <Panel title="Request history">
              <RequestTable cluster={cluster} project={name} />
            </Panel>
          </>
        }
        side={
          <>
            <Members members={project.members} />
            <Capabilities {...props} />
            <AccessPanel {...props} />
          </>
        }
      />
    </>
  );
}

function Members({ members }: Pick<ProjectDetails, 'members'>) {
  return (
    <Panel title="Members">
      <ObjectTable
        label="Members"
        rows={members}
        empty="It gives nobody access."
        columns={{
          Who: ({ subjects }) =>
            onePerLine(subjects.map(({ kind, name }) => `${kind} ${name}`)),
          Roles: ({ clusterRoles }) => clusterRoles.join(', '),
          In: ({ namespaces }) => namespaces.join(', '),
        }}
      />
      {members.length > 0 && (
        <Box mt={1}>
          <Muted>
            A group that is limited to some namespaces still reaches the
            namespaces of capabilities, and every nested namespace whose PaasNS
            names no groups.
          </Muted>
        </Box>
      )}
    </Panel>
  );
}

function Capabilities({ cluster, project }: ProjectProps) {
  const capabilities = Object.entries(project.manifest.spec.capabilities ?? {});
  const { value } = useQuery(
    'listCapabilityApplications',
    capabilities.length > 0 ? { cluster, name: project.name } : undefined,
  );
  const applicationsOf = (name: string) =>
    (value?.items ?? [])
      .filter(({ capability }) => capability === name)
      .map(({ health, error, ...sync }) => {
        const { level, text, detail } = describeSync(sync);
        const isUnwell = level === 'ok' && health !== 'Healthy';
        return (
          <Health
            level={isUnwell ? 'warning' : level}
            text={[text, health?.toLowerCase()].filter(Boolean).join(', ')}
            detail={[detail, error].filter(Boolean).join(': ')}
          />
        );
      });
  return (
    <Panel title="Capabilities">
      {capabilities.length === 0 && <Prose>None is switched on.</Prose>}
      {capabilities.map(
        ([name, { custom_fields: fields = {}, extra_permissions: extra }]) => (
          <Lines
            key={name}
            title={extra ? `${name}, with extra permissions` : name}
            lines={[
              ...Object.entries(fields).map(pair => pair.join(': ')),
              ...applicationsOf(name),
            ]}
          />
        ),
      )}
    </Panel>
  );
}
