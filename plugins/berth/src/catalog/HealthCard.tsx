import { stringifyEntityRef } from '@backstage/catalog-model';
import { Link } from '@backstage/core-components';
import { useEntity } from '@backstage/plugin-catalog-react';
import { HealthPanel } from '../health/HealthPanel';
import { useHealth } from '../health/useHealth';
import { FieldList } from '../layout/FieldList';
import { outerLinks } from '../workloads/OuterLink';
import { useTabLink } from './useTabLink';

/** Whether a Component works, why not, and where it answers. */
export function HealthCard() {
  const { entity } = useEntity();
  const health = useHealth({ entityRef: stringifyEntityRef(entity) });
  const tabOf = useTabLink();
  const addresses = health.value?.addresses ?? [];
  return (
    <HealthPanel
      health={health}
      aside={<Link to={tabOf(entity)}>Pods and logs</Link>}
    >
      {addresses.length > 0 && (
        <FieldList fields={{ URL: outerLinks(addresses) }} />
      )}
    </HealthPanel>
  );
}
