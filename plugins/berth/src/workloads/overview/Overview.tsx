import type { WorkloadsSearch } from '@berth/plugin-berth-common';
import { ProblemList } from '../../health/ProblemList';
import { HistoryPanel } from '../../history/HistoryPanel';
import { Panel } from '../../layout/Panel';
import { Stack } from '../../layout/Stack';
import type { ClusterView } from '../diagnosis/ClusterView';
import type { Live } from '../useLiveObjects';
import { useProblemActions } from '../useProblemActions';
import { ApplicationStatus } from './ApplicationStatus';
import { ClusterCard } from './ClusterCard';
import { ClusterLines } from './ClusterLines';
import { ImageVersions } from './ImageVersions';
import { NothingFound } from './NothingFound';

const MAX_OBJECTS = 50;

/** The answer first, then the objects of each cluster. */
export function Overview({
  searched,
  live,
  isByLabels,
}: {
  searched: WorkloadsSearch;
  live: Live;
  /** Otherwise the entity names one thing, and no label would bring more. */
  isByLabels: boolean;
}) {
  const { views, health, tokens } = live;
  const actions = useProblemActions(views);
  const problems = health.value?.problems ?? [];
  const filled = views.filter(({ inventory }) => inventory.size > 0);
  // What is hidden or out of reach is not missing.
  const isEmpty =
    views.length === new Set(searched.clusters).size &&
    views.every(
      ({ inventory, errors }) => inventory.size + errors.length === 0,
    );
  return (
    <Stack>
      {searched.clusters.length > 0 && (
        <ClusterLines searched={searched} live={live} />
      )}
      {isEmpty && (isByLabels || views.length === 0) && (
        <NothingFound searched={searched} />
      )}
      {problems.length > 0 && (
        <Panel title="Needs attention">
          <ProblemList problems={problems} tokens={tokens} {...actions} />
        </Panel>
      )}
      {filled.length > 1 && <ImageVersions views={filled} />}
      {filled.map(view => (
        <ClusterCard key={view.cluster.name} view={view}>
          <ApplicationStatus view={view} />
        </ClusterCard>
      ))}
      <HistoryPanel sources={filled.map(historySourceOf)} />
    </Stack>
  );
}

/** The objects that nothing on the tab owns. */
function historySourceOf({ cluster, inventory }: ClusterView) {
  const objects = [
    ...inventory.workloads(),
    ...inventory.all('customresources'),
  ]
    .filter(item => !inventory.ownerOf(item) && item.object.metadata.namespace)
    .slice(0, MAX_OBJECTS)
    .map(({ object: { apiVersion, kind, metadata } }) => ({
      apiVersion,
      kind,
      namespace: metadata.namespace,
      name: metadata.name,
    }));
  return { cluster: cluster.name, objects };
}
