import {
  ObjectTable,
  type ObjectTableProps,
  type TableRowData,
} from './ObjectTable';
import { Panel } from './Panel';

interface TablePanelProps<Row> extends ObjectTableProps<Row> {
  intro?: string;
  /** How many there are, if `rows` may be only the first. */
  total?: number;
}

export function TablePanel<Row extends TableRowData & object>({
  intro,
  total = 0,
  ...table
}: TablePanelProps<Row>) {
  const { length } = table.rows;
  return (
    <Panel
      title={table.label}
      intro={intro}
      aside={total > length && `The first ${length} of ${total}`}
    >
      <ObjectTable {...table} />
    </Panel>
  );
}
