import { containersOf, type Item } from '@berth/health';
import Box from '@material-ui/core/Box';
import { ProblemList } from '../../health/ProblemList';
import { Moment } from '../../history/Moment';
import { FieldList } from '../../layout/FieldList';
import { Subheading } from '../../layout/Prose';
import type { ClusterView } from '../diagnosis/ClusterView';
import { ObjectLink } from '../ObjectLink';
import { OuterLink } from '../OuterLink';
import { SECTIONS } from '../overview/sections';
import { useProblemActions } from '../useProblemActions';

export function Summary({ view, item }: { view: ClusterView; item: Item }) {
  const { inventory } = view;
  const { labels, annotations, creationTimestamp } = item.object.metadata;
  const { columns = {} } =
    SECTIONS.find(({ itemsOf }) => itemsOf(inventory).includes(item)) ?? {};
  const cells = Object.entries(columns).map(([name, cell]) => [
    name,
    cell(item, view),
  ]);
  const pod = item.type === 'pods' ? item : undefined;
  const owner = pod ? inventory.workloadOf(pod) : inventory.ownerOf(item);
  const actions = useProblemActions([view]);
  const problems = view.problemsOf(item);
  return (
    <>
      {problems.length > 0 && (
        <Box mt="-17px" mb={1}>
          <ProblemList problems={problems} {...actions} />
        </Box>
      )}
      <FieldList
        fields={{
          ...Object.fromEntries(cells),
          'Belongs to': owner && (
            <>
              {owner.object.kind} <ObjectLink view={view} item={owner} />
            </>
          ),
          Node: pod?.object.spec?.nodeName,
          Created: creationTimestamp && <Moment at={creationTimestamp} />,
        }}
      />
      {pod && (
        <Pairs
          title="Containers"
          pairs={Object.fromEntries(
            containersOf(pod.object).map(({ name, image }) => [name, image]),
          )}
        />
      )}
      {item.type === 'configmaps' && (
        <Pairs title="Data" pairs={item.object.data} />
      )}
      <Pairs title="Labels" pairs={labels} />
      <Pairs title="Annotations" pairs={annotations} />
    </>
  );
}

function Pairs({
  title,
  pairs = {},
}: {
  title: string;
  pairs?: Record<string, string | undefined>;
}) {
  const fields = Object.entries(pairs).map(([name, value = '']) => [
    name,
    <span key={name} style={{ whiteSpace: 'pre-wrap' }}>
      <OuterLink href={value} />
    </span>,
  ]);
  if (fields.length === 0) return null;
  return (
    <>
      <Subheading gutterBottom>{title}</Subheading>
      <FieldList fields={Object.fromEntries(fields)} />
    </>
  );
}
