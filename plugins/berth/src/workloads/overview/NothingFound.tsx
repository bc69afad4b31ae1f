import type { WorkloadsSearch } from '@berth/plugin-berth-common';
import { FieldList } from '../../layout/FieldList';
import { Panel } from '../../layout/Panel';
import { Muted } from '../../layout/Prose';

export function NothingFound({
  searched: { labelSelector, namespaces, clusters },
}: {
  searched: WorkloadsSearch;
}) {
  return (
    <Panel title="Nothing is deployed">
      <FieldList
        fields={{
          'Label selector': <code>{labelSelector}</code>,
          Namespaces: namespaces.join(', ') || 'All',
          Clusters: clusters.join(', ') || 'None',
        }}
      />
      <Muted>
        {clusters.length === 0
          ? 'No cluster is set up for this entity. Check its backstage.io/kubernetes-cluster annotation and its dependsOn relations, or ask the platform team.'
          : "To show objects here, give them labels that match, or change the entity's backstage.io/kubernetes-label-selector or backstage.io/kubernetes-namespace annotation."}
      </Muted>
    </Panel>
  );
}
