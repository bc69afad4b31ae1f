import { inOneUnit, parseQuantity } from '@berth/manifests';
import type { ScarceQuota } from '@berth/plugin-berth-common';
import { useQueryOfEach } from '../api/useQuery';
import { ProjectCell } from '../health/ItemLink';
import type { Scope } from '../health/list/useHealthPages';
import { Meter } from '../workloads/overview/Meter';
import { ShortList, useLimit } from '../health/list/ShortList';

export function ScarceQuotas({ clusters, tokens }: Scope) {
  const shown = useLimit();
  const replies = useQueryOfEach(
    'listScarceQuotas',
    clusters.map(cluster => ({ cluster, query: { limit: shown.limit } })),
    tokens,
  );
  return (
    <ShortList
      {...shown}
      title="Quota that is running out"
      empty="No quota that you may see is 80% used."
      replies={replies}
      compare={(a, b) => b.share - a.share}
      label="Quotas"
      byPlace
      columns={{
        Where: quota => <ProjectCell {...quota} />,
        Used: quota => (
          <Meter
            text={describeUse(quota)}
            share={quota.share}
            note={quota.resource}
          />
        ),
      }}
    />
  );
}

function describeUse({ resource, used, hard }: ScarceQuota): string {
  const amounts = [used, hard].map(each => parseQuantity(each) ?? 0n);
  return amounts.map(inOneUnit(resource, amounts)).join(' of ');
}
