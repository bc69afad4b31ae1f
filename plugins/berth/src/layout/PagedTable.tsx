import type { ItemPage } from '@berth/plugin-berth-common';
import {
  ObjectTable,
  type ObjectTableProps,
  type TableRowData,
} from './ObjectTable';
import { PagedList, type PagedListProps } from './PagedList';

export type PagedTableProps<Row> = Omit<ObjectTableProps<Row>, 'rows'> &
  Omit<PagedListProps<ItemPage<Row>>, 'children'>;

/** A live table that the backend searches and pages. */
export function PagedTable<Row extends TableRowData>({
  columns,
  ...list
}: PagedTableProps<Row>) {
  return (
    <PagedList<ItemPage<Row>> {...list}>
      {({ items }) => (
        <ObjectTable
          label={list.label}
          rows={items}
          columns={columns}
          pageSize={list.pageSize}
        />
      )}
    </PagedList>
  );
}
