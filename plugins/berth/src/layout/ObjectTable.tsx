import { useState, type ReactNode } from 'react';
import Table from '@material-ui/core/Table';
import TableBody from '@material-ui/core/TableBody';
import TableCell from '@material-ui/core/TableCell';
import TableContainer from '@material-ui/core/TableContainer';
import TableHead from '@material-ui/core/TableHead';
import TablePagination from '@material-ui/core/TablePagination';
import TableRow from '@material-ui/core/TableRow';

const PAGE_SIZE = 50;

export interface ObjectTableProps<Row> {
  label: string;
  rows: Row[];
  /** By heading. */
  columns: Record<string, (row: Row) => ReactNode>;
}

export function ObjectTable<
  Row extends { name: string; namespace?: string; kind?: string },
>({ label, rows, columns }: ObjectTableProps<Row>) {
  const [chosenPage, setPage] = useState(0);
  const page = Math.min(
    chosenPage,
    Math.max(0, Math.ceil(rows.length / PAGE_SIZE) - 1),
  );
  return (
    <TableContainer>
      <Table size="small" aria-label={label}>
        <TableHead>
          <TableRow>
            {Object.keys(columns).map(heading => (
              <TableCell key={heading}>{heading}</TableCell>
            ))}
          </TableRow>
        </TableHead>
        <TableBody>
          {rows.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map(row => (
            <TableRow key={`${row.kind}/${row.namespace}/${row.name}`}>
              {Object.entries(columns).map(([heading, cell]) => (
                <TableCell key={heading}>{cell(row)}</TableCell>
              ))}
            </TableRow>
          ))}
        </TableBody>
      </Table>
      {rows.length > PAGE_SIZE && (
        <TablePagination
          component="div"
          count={rows.length}
          page={page}
          rowsPerPage={PAGE_SIZE}
          rowsPerPageOptions={[]}
          onPageChange={(_event, next) => setPage(next)}
        />
      )}
    </TableContainer>
  );
}
