import { useCallback, useEffect, useState, type ReactNode } from 'react';
import Box from '@material-ui/core/Box';
import Paper from '@material-ui/core/Paper';
import TablePagination from '@material-ui/core/TablePagination';
import TextField from '@material-ui/core/TextField';
import Typography from '@material-ui/core/Typography';
import type { ItemPage } from '@berth/plugin-berth-common';
import { useBackend } from '../api/useBackend';
import { useLoaded } from '../api/useLoaded';
import {
  ObjectTable,
  type ObjectTableProps,
  type TableRowData,
} from './ObjectTable';
import { WhenLoaded } from './WhenLoaded';

const TYPING_MS = 200;

export interface PagedTableProps<Row> extends Omit<
  ObjectTableProps<Row>,
  'rows'
> {
  /** A route that takes `search`, `offset` and `limit`. It may have a query of its own. */
  path: string;
  /** Shown in place of the table while the list has nothing at all. */
  empty: ReactNode;
}

/** A live list that the backend searches and pages. */
export function PagedTable<Row extends TableRowData>(
  props: PagedTableProps<Row>,
) {
  return <Pages key={props.path} {...props} />;
}

function Pages<Row extends TableRowData>({
  path,
  empty,
  label,
  columns,
  pageSize = 25,
}: PagedTableProps<Row>) {
  const backend = useBackend();
  const [typed, setTyped] = useState('');
  const [{ search, page }, setWanted] = useState({ search: '', page: 0 });
  useEffect(() => {
    const timer = setTimeout(
      () =>
        setWanted(last =>
          last.search === typed.trim()
            ? last
            : { search: typed.trim(), page: 0 },
        ),
      TYPING_MS,
    );
    return () => clearTimeout(timer);
  }, [typed]);

  const loaded = useLoaded(
    useCallback(async () => {
      const query = new URLSearchParams({
        search,
        offset: String(page * pageSize),
        limit: String(pageSize),
      });
      const reply = await backend.get<ItemPage<Row>>(
        `${path}${path.includes('?') ? '&' : '?'}${query}`,
      );
      return { ...reply, search, page };
    }, [backend, path, search, page, pageSize]),
  );

  // The last page stays while the next one loads, so that the focus does too.
  const [last, setLast] = useState(loaded.value);
  if (loaded.value && loaded.value !== last) {
    setLast(loaded.value);
    const lastPage = Math.max(0, Math.ceil(loaded.value.total / pageSize) - 1);
    if (page > lastPage) setWanted({ search, page: lastPage });
  }

  return (
    <WhenLoaded loaded={loaded.error ? loaded : { value: last }}>
      {shown =>
        shown.total === 0 && !shown.search ? (
          empty
        ) : (
          <Paper>
            <Box p={2} pb={1}>
              <TextField
                type="search"
                size="small"
                variant="outlined"
                placeholder="Search"
                value={typed}
                onChange={event => setTyped(event.target.value)}
                inputProps={{
                  'aria-label': `Search ${label.toLowerCase()}`,
                  maxLength: 200,
                }}
              />
            </Box>
            <ObjectTable
              label={label}
              rows={shown.items}
              columns={columns}
              pageSize={pageSize}
            />
            {shown.total === 0 && (
              <Box p={2} role="status">
                <Typography>Nothing matches “{shown.search}”.</Typography>
              </Box>
            )}
            {shown.total > pageSize && (
              <TablePagination
                component="div"
                count={shown.total}
                page={Math.min(page, Math.ceil(shown.total / pageSize) - 1)}
                rowsPerPage={pageSize}
                rowsPerPageOptions={[]}
                onPageChange={(_event, next) =>
                  setWanted({ search, page: next })
                }
              />
            )}
          </Paper>
        )
      }
    </WhenLoaded>
  );
}
