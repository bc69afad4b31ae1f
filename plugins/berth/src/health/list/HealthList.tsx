import { DEPLOYED } from '@berth/health';
import type { ReactNode } from 'react';
import type { HealthItemType } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import Paper from '@material-ui/core/Paper';
import Typography from '@material-ui/core/Typography';
import { ONCE, useQueryOfEach } from '../../api/useQuery';
import { useSelfService } from '../../api/useSelfService';
import { Choice } from '../../layout/Choice';
import { FlexRow } from '../../layout/FlexRow';
import { Notice } from '../../layout/Notice';
import { Pager } from '../../layout/Pager';
import { SearchBox } from '../../layout/SearchBox';
import { Stack } from '../../layout/Stack';
import { STATES } from '../HealthMark';
import { ClusterGaps, isWhole } from './ClusterGaps';
import { ExportButton } from './ExportButton';
import { HealthTable } from './HealthTable';
import { useFilter } from './useFilter';
import {
  useHealthPages,
  type HealthFilter,
  type Scope,
} from './useHealthPages';
import { teamOf, TYPES } from './wording';

const PAGE_SIZE = 25;

interface HealthListProps extends Scope {
  label: string;
  /** Without it, the list has everything. */
  only?: HealthFilter['type'];
  /** The title of the notice that says that there is nothing at all. */
  empty: string;
  /** Each draws more, for the clusters that are shown. */
  above?(clusters: string[]): ReactNode;
  below?(clusters: string[]): ReactNode;
}

function typesOf(only: HealthFilter['type']): HealthItemType[] {
  if (!only) return Object.keys(TYPES) as HealthItemType[];
  return only === 'Deployed' ? [...DEPLOYED] : [only];
}

/** What runs in all clusters, with its health, the filters and the export. */
export function HealthList(props: HealthListProps) {
  const { label, only, empty, above, below, tokens } = props;
  const types = typesOf(only);
  const { chosen, choose, clusters, ...url } = useFilter(props.clusters, types);
  const filter = { ...url.filter, type: chosen.type ?? only };
  const pages = useHealthPages({ clusters, tokens }, filter, PAGE_SIZE);
  const projects = useProjects(clusters);

  const choice = (
    key: keyof typeof chosen,
    title: string,
    options: (readonly [string, string])[],
  ) =>
    (options.length > 1 || (chosen[key] && key !== 'cluster')) && (
      <Choice
        label={title}
        value={chosen[key] ?? ''}
        options={[['', 'All'], ...options]}
        onChange={value => choose(key, value)}
      />
    );
  const isNarrowed = Object.values(url.filter).some(Boolean);
  const isEmpty = pages.total === 0 && isWhole(pages.replies);
  return (
    <Stack>
      {above?.(clusters)}
      <ClusterGaps replies={pages.replies} tokens={tokens} />
      <Paper>
        <FlexRow p={2} pb={1} gridGap={16}>
          <SearchBox
            of={label}
            value={chosen.search ?? ''}
            onChange={words => choose('search', words)}
          />
          {choice('state', 'State', [
            ['attention', 'Needs attention'],
            ...Object.entries(STATES).map(
              ([state, { text }]) => [state, text] as const,
            ),
          ])}
          {choice(
            'type',
            'Kind',
            types.map(type => [type, TYPES[type]]),
          )}
          {choice('cluster', 'Cluster', optionsOf(props.clusters))}
          {choice(
            'team',
            'Team',
            optionsOf(
              [chosen.team, ...projects.map(({ team }) => team)],
              teamOf,
            ),
          )}
          {choice(
            'project',
            'Project',
            optionsOf([chosen.project, ...projects.map(({ name }) => name)]),
          )}
          <Box ml="auto">
            <ExportButton {...{ clusters, tokens, filter }} />
          </Box>
        </FlexRow>
        {pages.total > 0 && <HealthTable label={label} items={pages.items} />}
        <Box px={2} py={isEmpty ? 1 : 0} role="status">
          {isEmpty &&
            (isNarrowed ? (
              <Typography paragraph>Nothing matches these filters.</Typography>
            ) : (
              <Notice severity="info" title={empty}>
                There is none on {clusters.join(', ')} that you may see.
              </Notice>
            ))}
        </Box>
        <Pager {...pages} />
      </Paper>
      {below?.(clusters)}
    </Stack>
  );
}

function useProjects(clusters: string[]) {
  return useQueryOfEach(
    'listProjects',
    useSelfService(clusters).map(cluster => ({ cluster })),
    ONCE,
  ).flatMap(({ value }) => value?.items ?? []);
}

function optionsOf(
  values: (string | undefined)[],
  wordsOf = (value: string) => value,
) {
  return [...new Set(values.flatMap(value => value ?? []))]
    .sort()
    .map(value => [value, wordsOf(value)] as const);
}
