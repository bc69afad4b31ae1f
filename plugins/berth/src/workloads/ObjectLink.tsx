import type { Item } from '@berth/health';
import { useContext } from 'react';
import Link from '@material-ui/core/Link';
import type { ClusterView } from './diagnosis/ClusterView';
import { SelectContext } from './Selection';

const STYLE = {
  font: 'inherit',
  textAlign: 'left',
  verticalAlign: 'baseline',
  overflowWrap: 'anywhere',
} as const;

/** An object's name, which opens its drawer. */
export function ObjectLink({ view, item }: { view: ClusterView; item: Item }) {
  const select = useContext(SelectContext);
  const { name, uid } = item.object.metadata;
  return (
    <Link
      component="button"
      style={STYLE}
      onClick={() => select({ cluster: view.cluster.name, uid })}
    >
      {name}
    </Link>
  );
}
