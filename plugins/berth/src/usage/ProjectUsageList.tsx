import { formatBytes, formatCores } from '@berth/health';
import type { ProjectUsage } from '@berth/plugin-berth-common';
import { useQueryOfEach } from '../api/useQuery';
import { ProjectCell } from '../health/ItemLink';
import { ShortList, useLimit } from '../health/list/ShortList';
import type { Scope } from '../health/list/useHealthPages';
import { SmallPrint } from '../layout/SmallPrint';

export const NO_PROMETHEUS =
  "For plots and suggested requests, an administrator can set prometheus.url in the cluster's settings.";

const idleCores = ({ cpu }: ProjectUsage) => cpu.requested - cpu.used;

/** How much of what each project requests it does not use. */
export function ProjectUsageList({ clusters }: Scope) {
  const shown = useLimit();
  const replies = useQueryOfEach(
    'listProjectUsage',
    clusters.map(cluster => ({ cluster, query: { limit: shown.limit } })),
    { isFinal: ({ configured, total }) => !configured || total > 0 },
  );
  return (
    <ShortList
      {...shown}
      title="Requested and not used"
      empty={
        replies.some(({ value }) => value?.configured)
          ? 'No project that you may see has been measured.'
          : NO_PROMETHEUS
      }
      replies={replies}
      compare={(a, b) => idleCores(b) - idleCores(a)}
      label="Unused requests"
      byPlace
      columns={{
        Project: usage => <ProjectCell {...usage} />,
        CPU: ({ cpu }) => <Unused {...cpu} format={formatCores} />,
        Memory: ({ memory }) => <Unused {...memory} format={formatBytes} />,
      }}
    />
  );
}

function Unused({
  requested,
  used,
  format,
}: ProjectUsage['cpu'] & { format(amount: number): string }) {
  if (requested === 0) return <>–</>;
  return (
    <>
      {Math.max(0, Math.round(100 * (1 - used / requested)))}%
      <SmallPrint>of {format(requested)}</SmallPrint>
    </>
  );
}
