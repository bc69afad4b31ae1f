import { CreateMenu } from '../../applications/CreateMenu';
import { ClusterGaps, isWhole } from '../../health/list/ClusterGaps';
import { HealthTable } from '../../health/list/HealthTable';
import { useHealthPages } from '../../health/list/useHealthPages';
import { Pager } from '../../layout/Pager';
import { Panel } from '../../layout/Panel';
import { Prose } from '../../layout/Prose';
import type { UserTokens } from '../../workloads/stream/useUserTokens';
import type { ProjectProps } from './ProjectFrame';

const PAGE_SIZE = 10;

/** All that runs in the project, of every kind. */
export function RunningPanel({
  cluster,
  project: { name, hiddenNamespaces: hidden, mayDeploy },
  tokens,
}: ProjectProps & { tokens: UserTokens }) {
  const clusters = [cluster];
  const pages = useHealthPages(
    { clusters, tokens },
    { project: name, type: 'Deployed' },
    PAGE_SIZE,
  );
  const isEmpty = pages.total === 0 && isWhole(pages.replies);
  return (
    <Panel
      title="Applications"
      aside={mayDeploy && <CreateMenu clusters={clusters} />}
    >
      <ClusterGaps replies={pages.replies} tokens={tokens} />
      {pages.total > 0 && (
        <HealthTable label="Applications" items={pages.items} inProject />
      )}
      <Pager {...pages} />
      <Prose>
        {hidden.length > 0
          ? `You may not list those in ${hidden.join(', ')}.`
          : isEmpty && 'None yet.'}
      </Prose>
    </Panel>
  );
}
