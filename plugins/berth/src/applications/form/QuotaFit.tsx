import type { HealthReport } from '@berth/health';
import type { QuotaLine } from '@berth/plugin-berth-common';
import { Health } from '../../layout/Health';
import { ObjectTable } from '../../layout/ObjectTable';

function verdictOf(lines: QuotaLine[]): HealthReport {
  const short = (fits: QuotaLine['fits']) =>
    lines
      .filter(line => line.fits === fits)
      .map(({ resource }) => resource)
      .join(' and ');
  if (short('no')) {
    return {
      level: 'broken',
      text: 'Does not fit the quota',
      detail: `Some pods would be refused for ${short('no')}. Change the resources, run fewer pods, or request more quota for the project.`,
    };
  }
  if (!short('not-at-most')) return { level: 'ok', text: 'Fits the quota' };
  return {
    level: 'warning',
    text: 'Fits the quota, but cannot scale all the way up',
    detail: `The autoscaler would run out of ${short('not-at-most')}.`,
  };
}

export function QuotaFit({ lines }: { lines: QuotaLine[] }) {
  if (lines.length === 0) return null;
  const scales = lines.some(line => line.needed !== line.neededAtMost);
  return (
    <div>
      <div role="status">
        <Health {...verdictOf(lines)} />
      </div>
      <ObjectTable
        label="Quota"
        rows={lines.map(line => ({ ...line, name: line.resource }))}
        columns={{
          Resource: line => line.resource,
          Needs: line => line.needed ?? 'Must be set',
          ...(scales && { 'At most': (line: QuotaLine) => line.neededAtMost }),
          Free: line => line.free,
        }}
      />
    </div>
  );
}
