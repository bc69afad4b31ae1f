import type { HealthState } from '@berth/plugin-berth-common';
import { ClusterGaps, isWhole } from '../health/list/ClusterGaps';
import { useHealthPages, type Scope } from '../health/list/useHealthPages';
import { Columns } from '../layout/Columns';
import { Pager } from '../layout/Pager';
import { Panel } from '../layout/Panel';
import { Prose } from '../layout/Prose';
import { Stack } from '../layout/Stack';
import { ProjectUsageList } from '../usage/ProjectUsageList';
import { AttentionList } from './AttentionList';
import { ScarceQuotas } from './ScarceQuotas';
import { StateCounts } from './StateCounts';
import { WaitingRequests } from './WaitingRequests';

const PAGE_SIZE = 10;

export function Summary({
  fleet,
  ...scope
}: Scope & { fleet(state: HealthState): string }) {
  const pages = useHealthPages(scope, { attention: 'true' }, PAGE_SIZE);
  const { replies, items, total } = pages;
  const counts = replies.flatMap(({ value }) => value?.counts ?? []);
  return (
    <Stack>
      {counts.length > 0 && <StateCounts counts={counts} linkOf={fleet} />}
      <ClusterGaps replies={replies} tokens={scope.tokens} />
      <Columns
        main={
          <Panel title="Needs attention" aside={total > 0 && total}>
            <AttentionList items={items} />
            {total === 0 && (
              <Prose>
                {isWhole(replies)
                  ? 'Nothing that you may see needs attention.'
                  : 'Not known until every cluster has answered in full.'}
              </Prose>
            )}
            <Pager {...pages} />
          </Panel>
        }
        side={
          <>
            <WaitingRequests />
            <ScarceQuotas {...scope} />
            <ProjectUsageList {...scope} />
          </>
        }
      />
    </Stack>
  );
}
