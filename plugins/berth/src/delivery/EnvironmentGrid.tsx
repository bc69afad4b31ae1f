import { useState } from 'react';
import { Link } from '@backstage/core-components';
import { formatDuration, msSince } from '@berth/health';
import type {
  EnvironmentCell,
  EnvironmentRow,
  RouteTypes,
} from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import { useQuery } from '../api/useQuery';
import { HealthMark } from '../health/HealthMark';
import { useLinks } from '../health/useLinks';
import { SmallButton } from '../layout/ButtonLooks';
import { Health } from '../layout/Health';
import { ObjectTable } from '../layout/ObjectTable';
import { Panel } from '../layout/Panel';
import { Muted, Prose } from '../layout/Prose';
import { Unread } from '../layout/Unread';
import { WhenLoaded } from '../layout/WhenLoaded';
import { PromoteDialog, type Promoted } from './PromoteDialog';
import { shortened } from './wording';

const NOUNS: Partial<Record<EnvironmentRow['type'], string>> = {
  Job: 'Job',
  HelmApp: 'Helm app',
};

/** Applications by environment. Where there are none, it draws nothing. */
export function EnvironmentGrid({
  query,
}: {
  query: RouteTypes<'listEnvironments'>['query'];
}) {
  const loaded = useQuery(
    'listEnvironments',
    { query },
    { isFinal: ({ environments }) => environments.length === 0 },
  );
  const [promoted, promote] = useState<Promoted>();
  const { environments = [], rows = [], unread = [] } = loaded.value ?? {};
  if (rows.length + unread.length === 0) return null;
  const columns = environments
    .filter(name =>
      rows.some(({ cells }) => cells.some(cell => cell.environment === name)),
    )
    .map(name => [
      name,
      (row: EnvironmentRow) => {
        const cell = row.cells.find(({ environment }) => environment === name);
        return (
          cell && (
            <Cell
              {...{ row, cell }}
              onPromote={() => promote({ ...row, from: name })}
            />
          )
        );
      },
    ]);
  return (
    <Panel title="Environments">
      <Unread lines={unread} />
      <WhenLoaded loaded={loaded}>
        {() => (
          <ObjectTable
            label="Environments"
            rows={rows.map(row => ({
              ...row,
              key: `${row.project} ${row.kind} ${row.name}`,
            }))}
            pageSize={20}
            columns={{
              Application: ({ name, type, kind }) => (
                <>
                  <strong>{name}</strong>
                  <Muted>{NOUNS[type] ?? kind}</Muted>
                </>
              ),
              ...Object.fromEntries(columns),
            }}
          />
        )}
      </WhenLoaded>
      {promoted && (
        <PromoteDialog {...promoted} onClose={() => promote(undefined)} />
      )}
    </Panel>
  );
}

function Cell({
  row,
  cell,
  onPromote,
}: {
  row: EnvironmentRow;
  cell: EnvironmentCell;
  onPromote(): void;
}) {
  const { type, apiVersion, kind, name } = row;
  const { cluster, namespace, running, unread, promote } = cell;
  const page = useLinks()({
    cluster,
    type,
    object: { apiVersion, kind, namespace, name },
  });
  if (unread) return <Health level="warning" text="Unknown" detail={unread} />;
  if (!running) return <Muted>Not deployed</Muted>;
  const { state, version, since, differs } = running;
  const [image, tag] = shortened(
    version?.replace(/^[^@]*\//, '') || 'Details',
  ).split(/(?<=^[^:]*:)/);
  const shown = (
    <>
      {image}
      <wbr />
      {tag}
    </>
  );
  return (
    <Box py={0.5}>
      <Prose title={version}>
        {page ? <Link to={page}>{shown}</Link> : shown}
      </Prose>
      <HealthMark
        state={state}
        summary={state === 'healthy' ? undefined : running.summary}
      />
      <Muted>
        Changed {formatDuration(msSince(since, Date.now()))} ago
        {differs.length > 0 && `. Differs in ${differs.join(', ')}`}
      </Muted>
      {promote?.ability.allowed && (
        <SmallButton
          aria-label={`Promote ${name} to ${promote.to}`}
          onClick={onPromote}
        >
          Promote
        </SmallButton>
      )}
    </Box>
  );
}
