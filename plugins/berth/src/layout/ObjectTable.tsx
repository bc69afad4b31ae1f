import { useState, type ReactNode } from 'react';
import { makeStyles } from '@material-ui/core/styles';
import Table from '@material-ui/core/Table';
import TableBody from '@material-ui/core/TableBody';
import TableCell from '@material-ui/core/TableCell';
import TableContainer from '@material-ui/core/TableContainer';
import TableHead from '@material-ui/core/TableHead';
import TableRow from '@material-ui/core/TableRow';
import { Pager, pageWithin } from './Pager';
import { Prose } from './Prose';

const useStyles = makeStyles({
  // The theme breaks a cell anywhere, so one long message would split the short words beside it.
  wholeWords: {
    '& th, & td': { wordBreak: 'normal', overflowWrap: 'break-word' },
    '& td p': { overflowWrap: 'anywhere', minWidth: 110 },
    '& td [data-health]': { fontSize: 'inherit' },
  },
});

export interface ObjectTableProps<Row> {
  label: string;
  rows: Row[];
  /** By heading. */
  columns: Record<string, (row: Row) => ReactNode>;
  pageSize?: number;
  /** For rows that only their place tells apart. */
  byPlace?: boolean;
  /** Said in place of a table without rows. */
  empty?: string;
}

/** What tells one row from another. */
export interface TableRowData {
  id?: string;
  key?: string;
  kind?: string;
  namespace?: string;
  name?: string;
}

export function ObjectTable<Row extends TableRowData & object>({
  label,
  rows,
  columns,
  pageSize = 50,
  byPlace,
  empty,
}: ObjectTableProps<Row>) {
  const classes = useStyles();
  const [chosenPage, setPage] = useState(0);
  const page = pageWithin(chosenPage, rows.length, pageSize);
  if (empty && rows.length === 0) return <Prose>{empty}</Prose>;
  const keyOf = (row: Row) =>
    row.key ?? row.id ?? `${row.kind}/${row.namespace}/${row.name}`;
  return (
    // On a narrow screen it scrolls, which a keyboard can do only with the focus.
    <TableContainer tabIndex={0}>
      <Table className={classes.wholeWords} size="small" aria-label={label}>
        <TableHead>
          <TableRow>
            {Object.keys(columns).map(heading => (
              <TableCell key={heading}>{heading}</TableCell>
            ))}
          </TableRow>
        </TableHead>
        <TableBody>
          {rows.slice(page * pageSize, (page + 1) * pageSize).map((row, at) => (
            <TableRow key={byPlace ? at : keyOf(row)}>
              {Object.entries(columns).map(([heading, cell]) => (
                <TableCell key={heading}>{cell(row)}</TableCell>
              ))}
            </TableRow>
          ))}
        </TableBody>
      </Table>
      <Pager total={rows.length} {...{ page, pageSize, setPage }} />
    </TableContainer>
  );
}
