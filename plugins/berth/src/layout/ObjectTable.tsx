import { useState, type ReactNode } from 'react';
import { makeStyles } from '@material-ui/core/styles';
import Table from '@material-ui/core/Table';
import TableBody from '@material-ui/core/TableBody';
import TableCell from '@material-ui/core/TableCell';
import TableContainer from '@material-ui/core/TableContainer';
import TableHead from '@material-ui/core/TableHead';
import TablePagination from '@material-ui/core/TablePagination';
import TableRow from '@material-ui/core/TableRow';

const useStyles = makeStyles({
  // The theme breaks a cell anywhere, so one long message would split the short words beside it.
  wholeWords: {
    '& th, & td': { wordBreak: 'normal', overflowWrap: 'break-word' },
    '& td p': { overflowWrap: 'anywhere' },
    '& td [data-health]': { fontSize: 'inherit' },
  },
});

export interface ObjectTableProps<Row> {
  label: string;
  rows: Row[];
  /** By heading. */
  columns: Record<string, (row: Row) => ReactNode>;
  pageSize?: number;
}

/** What tells one row from another. */
export interface TableRowData {
  id?: string;
  key?: string;
  kind?: string;
  namespace?: string;
  name?: string;
}

export function ObjectTable<Row extends TableRowData>({
  label,
  rows,
  columns,
  pageSize = 50,
}: ObjectTableProps<Row>) {
  const classes = useStyles();
  const [chosenPage, setPage] = useState(0);
  const page = Math.min(
    chosenPage,
    Math.max(0, Math.ceil(rows.length / pageSize) - 1),
  );
  return (
    <TableContainer>
      <Table className={classes.wholeWords} size="small" aria-label={label}>
        <TableHead>
          <TableRow>
            {Object.keys(columns).map(heading => (
              <TableCell key={heading}>{heading}</TableCell>
            ))}
          </TableRow>
        </TableHead>
        <TableBody>
          {rows.slice(page * pageSize, (page + 1) * pageSize).map(row => (
            <TableRow
              key={
                row.key ?? row.id ?? `${row.kind}/${row.namespace}/${row.name}`
              }
            >
              {Object.entries(columns).map(([heading, cell]) => (
                <TableCell key={heading}>{cell(row)}</TableCell>
              ))}
            </TableRow>
          ))}
        </TableBody>
      </Table>
      {rows.length > pageSize && (
        <TablePagination
          component="div"
          count={rows.length}
          page={page}
          rowsPerPage={pageSize}
          rowsPerPageOptions={[]}
          onPageChange={(_event, next) => setPage(next)}
        />
      )}
    </TableContainer>
  );
}
